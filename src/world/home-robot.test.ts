import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readProject, readSession } from "../formats";
import { formatCondition } from "../model";
import { allHold, beliefOf, goalOf, nextExpiry } from ".";
import { Replay } from "./world.testkit";

const fileOf = (path) => ({
  path,
  bytes: readFileSync(new URL(`../../public/examples/home-robot/${path}`, import.meta.url)),
});
const project = readProject([fileOf("world.yaml")]);
const { events, diagnostics } = readSession(fileOf("a-morning.events.jsonl")).value;
const replay = new Replay(project, events);

const worldAfter = (isWanted) => replay.worldAt({ position: events.findIndex(isWanted) + 1, time: 0 });
const notesOf = (kind) => replay.notes.filter((note) => note.kind === kind);

test("the project and its log load without a problem, and a fresh session has something to expire", () => {
  expect([...project.diagnostics, ...diagnostics]).toEqual([]);
  expect(nextExpiry(new Replay(project, []).worldAt({ position: 0, time: 0 }))).toEqual({ key: "door", at: 30_000 });
});

test("three sensors disagree about where the user is, until the robot asks", () => {
  const locationAfter = (name) =>
    beliefOf(
      project,
      worldAfter(({ source }) => source === name),
      "user.location",
    );
  expect(locationAfter("motion")).toMatchObject({ status: "uncertain", conflict: true });
  expect(locationAfter("find-user")).toMatchObject({ status: "known", value: "study" });
});

test("the LLM's guess is weighed and not believed, and refused where guesses do not count", () => {
  const busy = beliefOf(
    project,
    worldAfter(({ key }) => key === "user.busy"),
    "user.busy",
  );
  expect(busy).toMatchObject({ status: "uncertain", value: true, confidence: expect.closeTo(0.9) });
  expect(notesOf("rejected").map(({ reason }) => reason)).toEqual(["inference-refused", "not-owner"]);
});

test("the battery interrupts the delivery, which resumes with a new look at the stale door", () => {
  const goalAfter = (isWanted) => goalOf(project, worldAfter(isWanted)).map(formatCondition);
  const isCharged = ({ type, skill }) => type === "skill" && skill === "charge";
  expect(goalAfter(({ key, value }) => key === "battery" && value < 20)).toEqual(["battery >= 80"]);
  expect(goalAfter(isCharged)).toEqual(["parcel.delivered"]);
  expect(beliefOf(project, worldAfter(isCharged), "door").status).toBe("stale");
  const ran = events.flatMap(({ type, skill }) => (type === "skill" ? [skill] : []));
  expect(ran.slice(ran.indexOf("charge"))).toEqual(expect.arrayContaining(["look-at-door", "deliver"]));
  expect(notesOf("violation")).toEqual([]);
  expect(allHold(project, replay.worldAt(replay.end), project.goal)).toBe(true);
});

test("the mode follows along, and the LLM is woken once", () => {
  const modes = notesOf("transition").map(({ to }) => to);
  expect(modes).toEqual(["greeting", "idle", "working.carrying", "working.charging", "working.carrying", "idle"]);
  expect(notesOf("fired").map(({ wake }) => wake)).toEqual(["llm", "charging-policy", "perception"]);
});
