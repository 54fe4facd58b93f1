// The reducer against bare JSON.parse on the same million events, and its cost per event as the world grows.
import { assembleProject, declareFact, parseCondition } from "../../src/model";
import { initialWorld, Replay, reduceDraft } from "../../src/world";

const EVENTS = 1_000_000;
const ROUNDS = 3;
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

/** Every fact is reported once, and then `busy` of them in random order. */
function linesOver(facts, busy) {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  return Array.from({ length: EVENTS }, (_, index) => {
    const fact = index < facts ? index : random(busy);
    const [family, value] = [
      ["room", ROOMS[random(3)]],
      ["level", random(100)],
      ["rain", random(2) === 0],
      ["flag", random(2) === 0],
    ][fact % 4];
    const at = 1_785_585_600_000 + index * 10;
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
  const times = Array.from({ length: ROUNDS }, () => {
    globalThis.gc();
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return ((user + system) * 1000) / EVENTS;
  });
  return Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1]);
}

const rows = SIZES.map(([facts, busy]) => {
  const lines = linesOver(facts, busy);
  const events = lines.map((line) => JSON.parse(line));
  const parse = nsPerEvent(() => {
    for (const line of lines) JSON.parse(line);
  });
  const reducer = nsPerEvent(() => reduceDraft(project, initialWorld(project, events[0].at), events));
  const withSnapshots = nsPerEvent(() => new Replay(project, events));
  const lookUp = nsPerEvent(() => {
    const latest = new Map();
    for (const event of events) latest.set(event.key, event.value);
  });
  const rate = Number((parse / reducer).toFixed(2));
  return {
    facts,
    busy,
    "JSON.parse ns": parse,
    "reducer ns": reducer,
    "rate against JSON.parse": rate,
    "with snapshots ns": withSnapshots,
    "bare Map.set ns": lookUp,
  };
});
console.log(`Reducer: time per event over ${EVENTS.toLocaleString("en")} events, median of ${ROUNDS}`);
console.table(rows);
