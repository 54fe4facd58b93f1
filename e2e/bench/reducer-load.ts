// A world of many facts, and sensor reports on them.
import { assembleProject, declareFact, parseCondition } from "../../src/model";
import { initialWorld, reduceDraft } from "../../src/world";

const START = 1_785_585_600_000;
export const GAP_MS = 10;
/** Facts in the world, and how many of them are written. The first two get the same events. */
export const SIZES = [
  [1000, 1000],
  [100_000, 1000],
  [100_000, 100_000],
];
const ROOMS = ["kitchen", "hall", "study"];
const place = { file: "world.yaml", line: 1 };
const trigger = (name, text) => ({
  name,
  when: [parseCondition(text, { stale: true }).value],
  cooldownMs: 0,
  wake: "llm",
  goal: [],
  place,
});

export const project = assembleProject({
  facts: [
    declareFact("room.*", { values: ROOMS, halfLifeMs: 60_000 }),
    declareFact("level.*", { type: "number", validForMs: 30_000 }),
    declareFact("rain.*", { fusion: "filter", halfLifeMs: 600_000 }),
  ],
  triggers: [trigger("low", "level.1 < 15"), trigger("lost", "STALE room.0")],
});

/** `count` reports, on the facts that `choose` picks. */
function reportLines(count, startsAt, choose) {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  return Array.from({ length: count }, (_, index) => {
    const fact = choose(index, random);
    const [family, value] = [
      ["room", ROOMS[random(3)]],
      ["level", random(100)],
      ["rain", random(2) === 0],
      ["flag", random(2) === 0],
    ][fact % 4];
    const at = startsAt + index * GAP_MS;
    return JSON.stringify({
      at,
      type: "observe",
      key: `${family}.${fact}`,
      value,
      confidence: (70 + random(30)) / 100,
      source: `sensor_${random(3)}`,
    });
  });
}

export const parsed = (lines) => lines.map((line) => JSON.parse(line));

/** One report on each fact. They come before the measuring, so that an event meets a world of that size. */
export const fillingOf = (facts) => parsed(reportLines(facts, START - facts * GAP_MS, (index) => index));

export const linesOver = (busy, count) => reportLines(count, START, (_, random) => random(busy));

export function worldAfter(events) {
  const world = initialWorld(project, events[0].at);
  reduceDraft(project, world, events);
  return world;
}
