// The reducer against bare JSON.parse on the same million events, and its time per event as the world grows.
import { Session } from "../../src/session";
import { reduceDraft } from "../../src/world";
import { fillingOf, linesOver, parsed, project, SIZES, worldAfter } from "./reducer-load";

const EVENTS = 1_000_000;
const ROUNDS = 5;

/** Processor time, garbage collection included, which other work on the machine disturbs less than the wall clock. */
async function nsPerEvent(work) {
  globalThis.gc();
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return ((user + system) * 1000) / EVENTS;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function measurer([facts, busy]) {
  const filling = fillingOf(facts);
  const lines = linesOver(busy, EVENTS);
  const events = parsed(lines);
  return async () => {
    const world = worldAfter(filling);
    const session = new Session(project, { append: async () => true });
    await session.append(filling);
    const latest = new Map(filling.map(({ key, value }) => [key, value]));
    return {
      parse: await nsPerEvent(() => {
        for (const line of lines) JSON.parse(line);
      }),
      reducer: await nsPerEvent(() => reduceDraft(project, world, events)),
      withSnapshots: await nsPerEvent(() => session.append(events)),
      lookUp: await nsPerEvent(() => {
        for (const event of events) latest.set(event.key, event.value);
      }),
    };
  };
}

// The sizes take turns, so that a machine that slows down slows them all.
const measurers = SIZES.map(measurer);
const rounds = Array.from({ length: ROUNDS }, () => []);
for (const round of rounds) for (const measure of measurers) round.push(await measure());
const rows = SIZES.map(([facts, busy], size) => {
  const ns = (name) => Math.round(median(rounds.map((round) => round[size][name])));
  const ratio = (of) => Number(median(rounds.map(of)).toFixed(2));
  return {
    facts,
    busy,
    "JSON.parse ns": ns("parse"),
    "reducer ns": ns("reducer"),
    "rate against JSON.parse": ratio((round) => round[size].parse / round[size].reducer),
    "time against 1,000 facts": ratio((round) => round[size].reducer / round[0].reducer),
    "with snapshots ns": ns("withSnapshots"),
    "bare Map.set ns": ns("lookUp"),
  };
});
console.log(`Reducer: time per event over ${EVENTS.toLocaleString("en")} events, median of ${ROUNDS}`);
console.table(rows);
