import { expect, test } from "vitest";
import { filesOf, lint } from "../analysis.testkit";

/** Each skill makes its own flag and undoes its neighbour's, in a ring, so the flags never hold all at once. */
function ring(size, idle = 0) {
  const flags = Array.from({ length: size }, (_, index) => `on.${index}`);
  const skills = [
    ...flags.map((flag, index) => ({
      name: `set-${index}`,
      postconditions: [flag, `NOT ${flags[(index + 1) % size]}`],
      idempotent: true,
    })),
    { name: "finish", preconditions: flags, postconditions: ["finished"] },
    ...Array.from({ length: idle }, (_, index) => ({ name: `idle-${index}` })),
  ];
  return lint(filesOf({ "world.json": JSON.stringify({ goal: ["finished"], skills }) }));
}

test("a search that ends gives its answer, and no more", () => {
  expect(ring(3).map(({ code }) => code)).toEqual(["unreachable-goal", "never-runs"]);
});

test("a search that runs out says what it left open", () => {
  expect(ring(24).map(({ code, message }) => `${code} ${message}`)).toEqual([
    expect.stringMatching(/^not-checked .*the search ran out: .*reaches the goal.*whether finish can ever run$/),
  ]);
});

test("so does one that is left out", () => {
  expect(ring(3, 3000).map(({ code, message }) => `${code} ${message}`)).toEqual([
    expect.stringMatching(/^not-checked .*over 3,000 skills: .*reaches the goal/),
  ]);
});
