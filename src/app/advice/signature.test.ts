import { expect, it } from "vitest";
import { Deliberation } from "../../simulation";
import { observe, projectOf, stateAfter } from "../../world/world.testkit";
import { adviceSignature } from "./signature";

const project = projectOf({
  goal: ["inside"],
  facts: { open: { validForMs: 30_000 }, weather: { validForMs: 5000 } },
  skills: { walk: { post: ["near"], durationMs: 10_000 }, enter: { pre: ["near", "open"], post: ["inside"] } },
});
const worldAt = (time) => stateAfter(project, [observe(0, "open"), observe(0, "weather")], time).world;
const deliberation = new Deliberation(project, worldAt(0), "cost");
deliberation.advance(1000);
const signatureAt = (time, decision) => adviceSignature(project, worldAt(time), 0, decision);

it("stays the same while only time, or a fact that nothing needs, moves on", () => {
  expect(signatureAt(19_000, deliberation.decision())).toBe(signatureAt(0, deliberation.decision()));
});

it("changes once a fact will no longer last until its step", () => {
  expect(signatureAt(21_000, deliberation.decision())).not.toBe(signatureAt(0, deliberation.decision()));
});

it("changes when a needed fact goes stale, even before there is a plan", () => {
  expect(signatureAt(29_000)).toBe(signatureAt(0));
  expect(signatureAt(30_000)).not.toBe(signatureAt(0));
});
