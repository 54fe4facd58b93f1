// The planner against plain breadth-first search, on generated skill libraries; and its grounding against trying every
// combination, on a robot that carries parcels through a grid of rooms.
import { readProject } from "../../src/formats";
import { actionCountOf, actionsOf, costOf, type Project } from "../../src/model";
import { findPlan } from "../../src/planner";
import { generateLibrary } from "../../src/planner/library.testkit";
import { poseProblem } from "../../src/planner/problem";
import { check, initialWorld } from "../../src/world";

const SEEDS = [1, 2, 3, 4, 5];
const RUNS = 5;
const BASELINE_LIMIT_MS = 3000;
const WANTED_RATIO = 100;
const GRID_SIDES = [4, 8, 16];

/** The cost of a shortest plan over sets of flags, or undefined if time runs out. */
function breadthFirst(project: Project, deadline: number): number | undefined {
  const queue = [{ flags: new Set(project.initial), cost: 0 }];
  const seen = new Set<string>();
  for (const { flags, cost } of queue) {
    if (performance.now() > deadline) return undefined;
    for (const skill of project.skills.values()) {
      if (flags.has(skill.name) || !skill.preconditions.every(({ key, op }) => flags.has(key) === (op === "is")))
        continue;
      const next = new Set(flags);
      for (const effect of skill.postconditions) {
        if (effect.op === "set" && effect.value) next.add(effect.key);
        else next.delete(effect.key);
      }
      if (!skill.idempotent) next.add(skill.name);
      if (project.goal.every(({ key }) => next.has(key))) return cost + costOf(skill);
      const identity = [...next].sort().join();
      if (seen.has(identity)) continue;
      seen.add(identity);
      queue.push({ flags: next, cost: cost + costOf(skill) });
    }
  }
  return undefined;
}

function timed<Result>(work: () => Result): { result: Result; ms: number } {
  globalThis.gc?.();
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

function measure(project: Project): { ms: number; expanded: number; optimal: boolean } {
  const world = initialWorld(project, 0);
  const budget = { ms: 2000, now: () => performance.now() };
  const runs = Array.from({ length: RUNS }, () =>
    timed(() => findPlan(project, world, { goal: project.goal, objective: "cost", budget })),
  );
  const { expanded = 0, optimal = false } = runs[0]?.result ?? {};
  return { ms: median(runs.map(({ ms }) => ms)), expanded, optimal };
}

const rows = [15, 30, 100, 1000, 3000].map((skills) => {
  const projects: Project[] = SEEDS.map((seed) =>
    generateLibrary({ skills, layers: skills < 100 ? 3 : 6, seed, revokes: seed % 2 === 0 }),
  );
  const ours = projects.map(measure);
  const plain =
    skills > 100
      ? []
      : projects.map((project) => timed(() => breadthFirst(project, performance.now() + BASELINE_LIMIT_MS)));
  const ratio = median(plain.map(({ ms }, index) => ms / (ours[index]?.ms ?? Number.NaN)));
  const gaveUp = plain.filter(({ result }) => result === undefined).length;
  if (skills === 100 && !(ratio >= WANTED_RATIO)) process.exitCode = 1;
  return {
    skills,
    "planner ms": Number(median(ours.map(({ ms }) => ms)).toFixed(1)),
    expanded: median(ours.map(({ expanded }) => expanded)),
    "proved optimal": `${ours.filter(({ optimal }) => optimal).length} of ${SEEDS.length}`,
    ...(plain.length > 0 && {
      "breadth-first ms": Number(median(plain.map(({ ms }) => ms)).toFixed(1)),
      "gave up": gaveUp,
      "times faster": `${gaveUp > 0 ? "at least " : ""}${ratio.toFixed(1)}`,
    }),
  };
});

console.log(
  `Planner: medians over ${SEEDS.length} libraries of each size. Wanted at 100 skills: ${WANTED_RATIO} times faster.`,
);
console.table(rows);

/** Three parcels wait in one corner's row for the opposite one. The battery lasts a little over one crossing. */
function gridOfRooms(side: number): Project {
  const name = (x: number, y: number): string => `r${x}-${y}`;
  const cells = Array.from({ length: side * side }, (_, at) => [at % side, Math.floor(at / side)] as const);
  const links = cells.flatMap(([x, y]) =>
    [name(x + 1, y), name(x, y + 1)]
      .filter((_, axis) => (axis === 0 ? x : y) < side - 1)
      .flatMap((to) => [`${name(x, y)}:${to}`, `${to}:${name(x, y)}`]),
  );
  const parcels = ["book", "lamp", "soap"];
  const full = 3 * side;
  const world = {
    version: 2,
    objects: { room: cells.map(([x, y]) => name(x, y)), parcel: parcels },
    facts: {
      at: { values: "room", initial: name(0, 0), fusion: "latest" },
      battery: { type: "number", initial: side },
    },
    initial: [
      ...links.map((link) => `link:${link}`),
      ...parcels.flatMap((parcel, at) => [`in:${parcel}:${name(at + 1, 0)}`, `wanted:${parcel}:${name(at, side - 1)}`]),
    ],
    goal: ["delivered:{parcel}"],
    skills: [
      {
        name: "go",
        for: { from: "room", to: "room" },
        cost: 1,
        preconditions: ["at == {from}", "link:{from}:{to}", "battery >= 1"],
        postconditions: ["at = {to}", "battery -= 1"],
      },
      {
        name: "pick",
        for: { p: "parcel", r: "room" },
        preconditions: ["at == {r}", "in:{p}:{r}"],
        postconditions: ["NOT in:{p}:{r}", "holding:{p}"],
      },
      {
        name: "give",
        for: { p: "parcel", r: "room" },
        preconditions: ["at == {r}", "holding:{p}", "wanted:{p}:{r}"],
        postconditions: ["NOT holding:{p}", "delivered:{p}"],
      },
      {
        name: "charge",
        idempotent: true,
        preconditions: [`at == ${name(1, 1)}`],
        postconditions: [`battery = ${full}`],
      },
    ],
  };
  return readProject([{ path: "world.json", bytes: new TextEncoder().encode(JSON.stringify(world)) }]);
}

const gridRows = GRID_SIDES.map((side) => {
  const project = gridOfRooms(side);
  const world = initialWorld(project, 0);
  const skills = [...project.skills.values()];
  const { ms, optimal } = measure(project);
  const joins = Array.from({ length: RUNS }, () =>
    timed(() => poseProblem(project, world, project.goal, "cost").actions.length),
  );
  const joinMs = median(joins.map((run) => run.ms));
  const everyMs = timed(() =>
    skills.flatMap((skill) => [...actionsOf(skill)]).filter((action) => check(project, world, action).allowed),
  ).ms;
  if (!optimal) process.exitCode = 1;
  return {
    rooms: side * side,
    combinations: skills.reduce((sum, skill) => sum + actionCountOf(skill), 0),
    reachable: joins[0]?.result,
    "joins ms": Number(joinMs.toFixed(1)),
    "every combination ms": Number(everyMs.toFixed(1)),
    "times faster": Number((everyMs / joinMs).toFixed(1)),
    "whole plan ms": Number(ms.toFixed(1)),
    "proved optimal": optimal,
  };
});

console.log("Objects: finding the reachable actions, against asking the gate once about each combination.");
console.table(gridRows);
