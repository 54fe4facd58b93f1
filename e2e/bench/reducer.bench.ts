// The reducer against bare JSON.parse on the same million events, and its cost per event as the world grows.
import { assembleProject, declareFact, parseCondition } from "../../src/model";
import { initialWorld, Replay, reduceDraft } from "../../src/world";

const EVENTS = 1_000_000;
const ROUNDS = 5;
const START = 1_785_585_600_000;
/** The second row shows the size of the world alone; the third also outgrows the processor's caches. */
const SIZES = [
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

const project = assembleProject({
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
    const at = startsAt + index * 10;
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

/** Processor time, garbage collection included, which other work on the machine disturbs less than the wall clock. */
function nsPerEvent(work) {
  globalThis.gc();
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return ((user + system) * 1000) / EVENTS;
}

const parsed = (lines) => lines.map((line) => JSON.parse(line));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The world is filled before the clock starts, so that an event is timed in a world of that size. */
function measurer([facts, busy]) {
  const filling = parsed(reportLines(facts, START - facts * 10, (index) => index));
  const lines = reportLines(EVENTS, START, (_, random) => random(busy));
  const events = parsed(lines);
  return () => {
    const world = initialWorld(project, filling[0].at);
    reduceDraft(project, world, filling);
    const replay = new Replay(project, filling);
    const latest = new Map(filling.map(({ key, value }) => [key, value]));
    return {
      parse: nsPerEvent(() => {
        for (const line of lines) JSON.parse(line);
      }),
      reducer: nsPerEvent(() => reduceDraft(project, world, events)),
      withSnapshots: nsPerEvent(() => replay.append(events)),
      lookUp: nsPerEvent(() => {
        for (const event of events) latest.set(event.key, event.value);
      }),
    };
  };
}

// The sizes take turns, so that a machine that slows down slows them all.
const measurers = SIZES.map(measurer);
const rounds = Array.from({ length: ROUNDS }, () => measurers.map((measure) => measure()));
const rows = SIZES.map(([facts, busy], size) => {
  const ns = (name) => Math.round(median(rounds.map((round) => round[size][name])));
  const ratio = (of) => Number(median(rounds.map(of)).toFixed(2));
  return {
    facts,
    busy,
    "JSON.parse ns": ns("parse"),
    "reducer ns": ns("reducer"),
    "rate against JSON.parse": ratio((round) => round[size].parse / round[size].reducer),
    "cost against 1,000 facts": ratio((round) => round[size].reducer / round[0].reducer),
    "with snapshots ns": ns("withSnapshots"),
    "bare Map.set ns": ns("lookUp"),
  };
});
console.log(`Reducer: time per event over ${EVENTS.toLocaleString("en")} events, median of ${ROUNDS}`);
console.table(rows);
