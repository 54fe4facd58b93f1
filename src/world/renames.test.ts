import { expect, it } from "vitest";
import { currentNames } from "./name-history";
import { underCurrentNames } from "./renames";
import { observe, projectOf, ran, stateAfter } from "./world.testkit";
import { activeStates } from "./world-state";

const projectWith = (skill, key) => projectOf({ skills: { [skill]: { pre: [key], post: ["clean"] } } });
const logWith = (skill, key) => [
  observe(0, key),
  { at: 1, type: "goal", conditions: [`done:${skill}`] },
  ran(2, skill, "success", { effects: [`NOT ${key}`] }),
];
const undated = (project, renames, events) =>
  underCurrentNames(
    project,
    currentNames(project, renames, { position: 0, count: renames.length, isUndated: true }),
    events,
  );
const RENAMES = [
  { kind: "skill", from: "wash", to: "rinse" },
  { kind: "skill", from: "rinse", to: "scrub" },
  { kind: "fact", from: "dirty", to: "soiled" },
];

it("follows a chain of renames, so old events still count", () => {
  const project = projectWith("scrub", "soiled");
  const events = undated(project, RENAMES, logWith("wash", "dirty"));
  expect(events).toEqual(logWith("scrub", "soiled"));
  const { world, notes } = stateAfter(project, events);
  expect([activeStates(world), notes]).toEqual([["clean"], []]);
});

it("follows them backwards after an undo", () => {
  expect(undated(projectWith("wash", "dirty"), RENAMES, logWith("scrub", "soiled"))).toEqual(logWith("wash", "dirty"));
});

it("leaves a name alone that the project uses again", () => {
  const project = projectOf({ skills: { wash: {}, scrub: {} } });
  expect(undated(project, RENAMES, [ran(0, "wash")])).toEqual([ran(0, "wash")]);
});
