// Runs of the home robot's scenarios, against the time that they simulate.
import { loadProject } from "../../src/node/project-folder";
import { RUN_START, runScenario } from "../../src/simulation";
import { loadWholeReducer } from "../../src/world";

await loadWholeReducer();

const WANTED_SPEED = 1000;
/** Growth is linear while a run takes no longer, give or take noise. */
const MOST_SLOWDOWN = 1.5;
const project = loadProject("public/examples/home-robot");

async function measure(scenario, runs: number) {
  const startedAt = performance.now();
  let simulatedMs = 0;
  for (let seed = 1; seed <= runs; seed++) {
    simulatedMs += (await runScenario(project, scenario, seed)).events.at(-1).at - RUN_START;
  }
  const ms = performance.now() - startedAt;
  return { msPerRun: ms / runs, speed: simulatedMs / ms };
}

const rows = [];
for (const scenario of project.scenarios) {
  await measure(scenario, 200);
  let first: number | undefined;
  for (const runs of [250, 1000, 4000]) {
    const { msPerRun, speed } = await measure(scenario, runs);
    first ??= msPerRun;
    rows.push({
      scenario: scenario.name,
      runs,
      "runs a second": Math.round(1000 / msPerRun),
      "times simulated time": Math.round(speed),
      "time a run, against 250 runs": Number((msPerRun / first).toFixed(2)),
      meets: speed >= WANTED_SPEED && msPerRun / first <= MOST_SLOWDOWN,
    });
  }
}
console.table(rows);
