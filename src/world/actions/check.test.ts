import { expect, it } from "vitest";
import { stepOf } from "../../model";
import { cloneWorld } from "../world";
import { observe, projectOf, ran, stateAfter } from "../world.testkit";
import { check } from "./check";

const project = projectOf({
  skills: {
    cancel: { match: { tools: ["cancel"] }, pre: ["seen:{id}"] },
    charge: { match: { tools: ["charge"] }, idempotent: false },
  },
});
const call = (name, args) => ({ skill: project.skills.get(name), origin: "call", args });
const step = (name) => stepOf(project.skills.get(name));
const verdict = (events, action) => check(project, stateAfter(project, events).world, action);

it("answers for a call that has not been made, and changes nothing", () => {
  const { world } = stateAfter(project, [observe(0, "seen:A")]);
  const before = cloneWorld(world);
  expect(check(project, world, call("cancel", { id: "A" }))).toEqual({ allowed: true, reasons: [], warnings: [] });
  expect(check(project, world, call("cancel", { id: "B" }))).toMatchObject({
    allowed: false,
    reasons: [{ kind: "condition", condition: { key: "seen:B" }, truth: "false" }],
  });
  expect(world).toEqual(before);
});

it("refuses a skill that needs a call's arguments as a step", () => {
  expect(verdict([], step("cancel")).reasons).toEqual([{ kind: "audit-only" }]);
});

it("blocks a failed step, but lets its call be made again", () => {
  const failed = [ran(0, "charge", "failed")];
  expect(verdict(failed, step("charge")).reasons).toEqual([{ kind: "blocked" }]);
  expect(verdict(failed, call("charge")).allowed).toBe(true);
});

it("runs a skill once, as a step or as a call", () => {
  for (const action of [step("charge"), call("charge")]) {
    expect(verdict([ran(0, "charge")], action).reasons).toEqual([{ kind: "completed" }]);
  }
});
