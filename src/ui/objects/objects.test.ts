import { expect, test } from "vitest";
import { skillStatus } from "../../app/advice/skill-status";
import { forecastOf } from "../../app/inject/injection";
import { groupFacts } from "../../app/session/fact-list";
import { applyEdits, readProject } from "../../formats";
import { groupedKey, objectFamiliesOf, parseCondition, suppliersOf, withChanges } from "../../model";
import { initialWorld, reduce } from "../../world";
import { offersFor } from "../editor/offers";
import { diagramOf } from "../graph/diagram/project-diagram";
import { addLinkEdits } from "../graph/editing/link-actions";
import { linkBetween } from "../graph/editing/links";
import { chooseColumns } from "../graph/layout/columns";
import { editsFor } from "../inspector/form-edits";
import { summariseFamily } from "../world/family-summary";
import { namedObjectsOf } from "./named-objects";

const WORLD = `version: 2
objects:
  room: [hall, study, garage]
  parcel: [book, lamp]
facts:
  robot.at: { values: room, initial: hall, fusion: latest }
  battery: { type: number, initial: 60 }
  "at:{parcel}": { values: room, initial: garage, valid_for: 1m }
  "length:*:*": { type: number }
initial: ["link:hall:study", "link:study:hall", "length:hall:study = 4", robot.clean]
goal: ["delivered:{parcel}"]
skills:
  - name: go
    for: { from: room, to: room }
    cost: { of: 'fact("length:*:*", args.from, args.to)' }
    preconditions: ["robot.at == {from}", "link:{from}:{to}"]
    postconditions: ["robot.at = {to}"]
  - name: sweep
    for: { r: room }
    postconditions: ["{r}.clean", "link:{r}:hall"]
  - name: fetch
    preconditions: [robot.at == study, "at:book == study"]
    postconditions: ["delivered:book"]
`;
const files = [{ path: "world.yaml", bytes: new TextEncoder().encode(WORLD) }];
const project = readProject(files);
const start = initialWorld(project, 0);
const diagram = diagramOf(project, { showsFacts: true, relations: [], goalKeys: [] });
const [skill, fact] = ["skill", "fact"].map((kind) => (name) => ({ kind, name }));

function edited(edits) {
  const result = applyEdits(files, edits);
  expect(result.problem).toBeUndefined();
  return readProject(withChanges(files, result.value.changes));
}

test("facts about objects fall into families, and a key that only looks alike does not", () => {
  expect(objectFamiliesOf(project).map(({ label }) => label)).toEqual([
    "at:{parcel}",
    "delivered:{parcel}",
    "link:{room}:{room}",
    "length:{room}:{room}",
    "{room}.clean",
  ]);
  const keys = ["at:book", "link:*:hall", "study.clean", "robot.clean", "at:stranger"];
  expect(keys.map((key) => groupedKey(project, key))).toEqual([
    "at:*",
    "link:*:*",
    "*.clean",
    "robot.clean",
    "at:stranger",
  ]);
  const [{ families }] = groupFacts(project, start.facts, [], "");
  expect(families.find(({ pattern }) => pattern === "at:*").members).toEqual(["at:book", "at:lamp"]);
});

test("the graph has a node for each family, which a named member and a computed cost link to", () => {
  const facts = [...diagram.nodes.values()].filter(({ kind }) => kind === "fact").map(({ name }) => name);
  expect(facts.sort()).toEqual([
    "*.clean",
    "at:*",
    "battery",
    "delivered:*",
    "length:*:*",
    "link:*:*",
    "robot.at",
    "robot.clean",
  ]);
  const links = diagram.edges.map(({ source, target }) => `${source} ${target}`);
  expect(links).toEqual(expect.arrayContaining(["fact:at:* skill:fetch", "fact:length:*:* skill:go"]));
  expect(diagram.edges.filter(({ relation }) => relation)).toEqual([]);
  const columns = chooseColumns(diagram);
  expect(diagram.edges.filter(({ source, target }) => columns.get(source) === columns.get(target))).toEqual([]);
});

test("a family's node says what is in doubt, or else how many are true", () => {
  const later = reduce(project, start, [
    { at: 61_000, type: "observe", key: "at:book", value: "hall", source: "user" },
  ]);
  expect(summariseFamily(project, start, "delivered:*").members).toBe("0 of 2 true");
  expect(summariseFamily(project, start, "link:*:*").members).toBe("2 true");
  expect(summariseFamily(project, later, "at:*").members).toBe("1 of 2 stale");
});

test("a skill's status follows all of its actions", () => {
  const go = project.skills.get("go");
  const ending = (result) => ({ at: 1, type: "skill", skill: "go", args: { from: "hall", to: "study" }, result });
  const after = (...events) => skillStatus(project, reduce(project, start, events), go, undefined, []);
  const toGarage = { at: 1, type: "observe", key: "robot.at", value: "garage", source: "user" };
  expect([after(), after(ending("success")), after(ending("failed")), after(toGarage)]).toEqual([
    "ready",
    "ready",
    "failed",
    "blocked",
  ]);
  expect(forecastOf(project, start, { ...toGarage, value: "study" })).toMatchObject({
    ready: ["go(study → hall)"],
    blocked: ["go(hall → study)"],
  });
});

test("a link to a family uses the skill's parameters, and adds one that it lacks", () => {
  expect(linkBetween(project, fact("link:*:*"), skill("go")).value).toMatchObject({
    item: "link:{from}:{to}",
    parameters: [],
  });
  expect(linkBetween(project, skill("go"), fact("robot.at")).value.item).toBe("robot.at = {to}");
  const link = linkBetween(project, fact("at:*"), skill("sweep")).value;
  expect(link.item).toBe("at:{parcel} == {r}");
  expect(
    edited(addLinkEdits(link))
      .skills.get("sweep")
      .parameters.map(({ name }) => name),
  ).toEqual(["r", "parcel"]);
});

test.each([
  ["link:*:*", "way:*:*"],
  ["delivered:*", "given:*"],
  ["at:{parcel}", "in:{parcel}"],
])("the family %s is renamed and deleted with all its members", (name, to) => {
  const patternsAfter = (edit) =>
    diagramOf(edited([edit]), { showsFacts: true, relations: [], goalKeys: [] }).nodes.keys();
  const isOld = (id) => id.startsWith(`fact:${name.split(":")[0]}:`);
  expect([...patternsAfter({ op: "rename", ...fact(name), to })].filter(isOld)).toEqual([]);
  expect([...patternsAfter({ op: "remove", ...fact(name) })].filter(isOld)).toEqual([]);
});

test("a form offers parameters and shifts, and keeps the parameters and the cost through a change", () => {
  const offered = (vocabulary, text, subject = skill("go")) =>
    offersFor(project, vocabulary, text, subject).offers.map(({ word }) => word);
  expect(offered("condition", "link").slice(0, 2)).toEqual(["link:{from}:{to}", "link:{to}:{from}"]);
  expect(offered("effect", "robot.at = ")).toEqual(["{from}", "{to}", "hall", "study", "garage"]);
  expect(offered("effect", "battery ")).toEqual(["= ", "+= ", "-= "]);
  expect(offered("effect", "battery -")).toEqual(["-= "]);
  expect(offered("condition", "deliv", { kind: "world", name: "" })[0]).toBe("delivered:{parcel}");
  const edits = editsFor(project, skill("go"), { field: "postconditions", text: "battery -= 5" });
  expect(edited(edits.value).skills.get("go").postconditions.at(-1)).toEqual({ key: "battery", op: "shift", by: -5 });
});

test("what a skill could be generalised over comes with its kind", () => {
  const likely = namedObjectsOf(project, project.skills.get("fetch")).filter(({ isLikely }) => isLikely);
  expect(likely.map(({ object, kind }) => `${object}: ${kind}`)).toEqual(["study: room", "book: parcel"]);
});

test.each([
  ["link:{a}:{b}", ["sweep"]],
  ["link:study:hall", ["sweep"]],
  ["link:hall:study", []],
  ["NOT link:{a}:hall", []],
  ["delivered:{parcel}", ["fetch"]],
  ["delivered:lamp", []],
])("%s is made by %j", (text, names) => {
  const condition = parseCondition(text, { placeholders: true }).value;
  expect(suppliersOf(project, [condition]).map(({ name }) => name)).toEqual(names);
});
