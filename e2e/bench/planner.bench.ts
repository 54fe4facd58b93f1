// The planner against plain breadth-first search, on generated skill libraries.
import { costOf, type Project } from "../../src/model";
import { generateLibrary } from "../../src/planner/library.testkit";
import { measure, median, timed } from "./planner-runs";

const SEEDS = [1, 2, 3, 4, 5];
const BASELINE_LIMIT_MS = 3000;
const WANTED_RATIO = 100;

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
