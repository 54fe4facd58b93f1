import fc from "fast-check";
import { expect, test } from "vitest";
import { projectOf } from "../../../world/world.testkit";
import { goalNeeds, neighbourhood } from "../diagram/focus";
import { diagramOf } from "../diagram/project-diagram";
import { type Board, boardOf } from "./board";
import { boxesOnPath } from "./detour";
import { overlaps } from "./geometry";
import { layOutQuickly } from "./layout";
import { Sheet } from "./sheet";

const diagramWith = (skills) => diagramOf(projectOf({ skills }), { showsFacts: true, relations: [], goalKeys: [] });
const TEA = { boil: { post: ["hot"] }, brew: { pre: ["hot"], post: ["tea"] }, drink: { pre: ["tea"] }, nap: {} };

const overlapping = ({ placed }: Board) =>
  [...placed.values()].filter((a) => [...placed.values()].some((b) => a !== b && overlaps(a, b)));
const placesOn = ({ placed }: Board) => Object.fromEntries([...placed].map(([id, { x, y }]) => [id, { x, y }]));

const keys = fc.uniqueArray(fc.constantFrom(..."abcdefgh"), { maxLength: 3 });
const diagrams = fc
  .array(fc.record({ pre: keys, post: keys }), { minLength: 1, maxLength: 8 })
  .map((skills) => diagramWith(Object.fromEntries(skills.map((skill, index) => [`skill-${index}`, skill]))));
const SEEDED = { seed: 5, numRuns: 60 };

test("the quick layout places every node, cycles included, and none on another", () => {
  fc.assert(
    fc.property(diagrams, (diagram) => {
      const { positions } = layOutQuickly(diagram);
      expect(positions.size).toBe(diagram.nodes.size);
      expect(overlapping(boardOf(diagram, (id) => positions.get(id)))).toEqual([]);
    }),
    SEEDED,
  );
});

test("nodes without a position find free spots, and move no others", () => {
  fc.assert(
    fc.property(diagrams, fc.nat(5), (diagram, every) => {
      const kept = new Map([...layOutQuickly(diagram).positions].filter((_, index) => index % (every + 2) === 0));
      const board = boardOf(diagram, (id) => kept.get(id));
      expect(board.placed.size).toBe(diagram.nodes.size);
      expect(overlapping(board)).toEqual([]);
      for (const [id, { x, y }] of kept) expect(board.placed.get(id)).toMatchObject({ x, y });
    }),
    SEEDED,
  );
});

test("however nodes are shuffled on a grid, no edge passes behind another node", () => {
  const cells = fc.shuffledSubarray([...Array(20).keys()], { minLength: 20 });
  fc.assert(
    fc.property(diagrams, cells, (diagram, order) => {
      const cellOf = (id: string) => order[[...diagram.nodes.keys()].indexOf(id)];
      const board = boardOf(diagram, (id) => ({ x: (cellOf(id) % 5) * 200, y: Math.floor(cellOf(id) / 5) * 210 }));
      for (const edge of diagram.edges) {
        const crossed = boxesOnPath(board.shapeOf(edge).trace, board.boxes).map(({ node }) => node.id);
        expect(crossed.filter((id) => id !== edge.source && id !== edge.target)).toEqual([]);
      }
    }),
    SEEDED,
  );
});

test("an edge leaves a card that has another close beside it by going round that one", () => {
  const diagram = diagramWith({ boil: { post: ["hot"] }, nap: { post: ["rested"] } });
  const xs = { "skill:boil": 0, "skill:nap": 148, "fact:hot": 400, "fact:rested": 600 };
  const board = boardOf(diagram, (id) => ({ x: xs[id], y: 0 }));
  const { isClear, trace } = board.shapeOf(diagram.edges[0]);
  expect(isClear).toBe(true);
  expect(boxesOnPath(trace, board.boxes)).not.toContain(board.placed.get("skill:nap"));
});

test("a rename in the text keeps its place, and only a new link calls for another layout", () => {
  const sheet = new Sheet();
  sheet.adopt(layOutQuickly(diagramWith(TEA)), false);
  const { "skill:brew": place, ...others } = placesOn(sheet.arrange(diagramWith(TEA), new Map()));
  const { brew: steep, ...rest } = TEA;
  const renamed = diagramWith({ ...rest, steep });
  expect(sheet.isOutgrownBy(renamed)).toBe(false);
  expect(placesOn(sheet.arrange(renamed, new Map()))).toEqual({ ...others, "skill:steep": place });
  expect(sheet.isOutgrownBy(diagramWith({ ...rest, steep, drink: {} }))).toBe(false);
  expect(sheet.isOutgrownBy(diagramWith({ ...rest, steep, nap: { pre: ["tea"] } }))).toBe(true);
});

test("a focus reaches the next skill, or back from the goal", () => {
  expect([...neighbourhood(diagramWith(TEA), "skill:boil", 1)]).toEqual(["skill:boil", "fact:hot", "skill:brew"]);
  const needed = goalNeeds(projectOf({ skills: TEA }), [{ key: "tea", op: "is" }]);
  expect([...needed]).toEqual(["fact:tea", "skill:brew", "fact:hot", "skill:boil"]);
});
