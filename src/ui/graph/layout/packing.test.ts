import { expect, test } from "vitest";
import { linkSkills, suggestLinks } from "../../../analysis";
import { edited, filesOf, skillFile } from "../../../analysis/analysis.testkit";
import { readProject } from "../../../formats";
import { writeMermaid } from "../../export/mermaid";
import { writeSvg } from "../../export/svg";
import { shownDiagram } from "../diagram/shown-diagram";
import { overlaps } from "./geometry";
import { packNodes } from "./packing";
import { Sheet } from "./sheet";

const VIEW = { showsFacts: true, showsSuggestions: true, relations: undefined, focus: undefined };
const diagramOf = (files) => shownDiagram(readProject(files), [], VIEW, [], suggestLinks(readProject(files), files));

test("a library of plain skills fits the canvas, and accepting its links moves and covers nothing", () => {
  const texts = Array.from({ length: 45 }, (_, index) => {
    const others = [1, 2, 9, 17].map((step) => `See task-${(index + step) % 45}.`).join(" ");
    return skillFile(`task-${index}`, `${others} ${index === 0 ? "Write" : "Read"} \`notes/house.md\`.`);
  });
  const files = filesOf(Object.assign({}, ...texts));
  const [sheet, diagram] = [new Sheet(), diagramOf(files)];
  sheet.adopt({ positions: packNodes(diagram), bends: new Map() }, false);
  const first = sheet.arrange(diagram, new Map());
  expect(Math.min(720 / first.bounds.width, 530 / first.bounds.height)).toBeGreaterThan(0.75);
  const drawn = diagram.edges.filter((edge) => first.restingOf(edge) === "drawn");
  expect(drawn.length).toBeGreaterThan(40);
  expect(drawn.every((edge) => first.shapeOf(edge).isClear)).toBe(true);

  for (const text of [writeMermaid(diagram), writeSvg(first)]) expect(text).not.toMatch(/house|RELATED/);

  const project = readProject(files);
  const linked = diagramOf(edited(files, linkSkills(project, suggestLinks(project, files)).edits));
  expect(linked.edges.some(({ suggestions }) => suggestions)).toBe(false);
  expect(sheet.isOutgrownBy(linked)).toBe(false);
  const corners = ({ placed }) => new Map([...placed].map(([id, { x, y }]) => [id, [x, y]]));
  const second = sheet.arrange(linked, new Map());
  expect(corners(second)).toEqual(corners(first));
  const boxes = [...second.placed.values()];
  expect(boxes.filter((a) => boxes.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
});

test("a chain of contracts among cross-references runs from left to right", () => {
  const after = { draft: ["research"], edit: ["draft", "outline"], proof: ["draft", "outline"], send: ["edit"] };
  const names = ["research", "outline", ...Object.keys(after), "help", "style", "archive"];
  const texts = names.map((name) => {
    const body = name === "help" ? "See research. See edit. See style." : "See help. See archive.";
    return skillFile(name, body, `preconditions: [${(after[name] ?? []).map((first) => `done:${first}`)}]\n`);
  });
  const diagram = diagramOf(filesOf(Object.assign({}, ...texts)));
  const positions = packNodes(diagram);
  const contracts = diagram.edges.filter(({ owner }) => owner);
  expect(contracts).toHaveLength(6);
  expect(contracts.filter(({ source, target }) => positions.get(source).x >= positions.get(target).x)).toEqual([]);
});
