import { readFileSync } from "node:fs";
import { loadTokenizer } from "../context";
import { projectOf } from "../formats/formats.testkit";
import { Replay } from "../world/world.testkit";
import { advanceCycle } from "./model-cycle";
import { cycleEngine } from "./model-cycle-engine";

export const countTokens = await loadTokenizer();
export const BUG_FIXING = readFileSync(new URL("../../public/examples/bug-fixing/world.yaml", import.meta.url), "utf8");

/** A model's cycle on a real replay. `answer` gets the prompt and the cycle's number, and gives the text. */
export function machineFor(worldFile, answer, { isGated = true } = {}) {
  const project = projectOf({ "world.yaml": worldFile });
  const replay = new Replay(project, [{ at: 0, type: "tick" }]);
  let latest = replay.worldAt(replay.end);
  const world = () => {
    if (latest.position < replay.events.length) latest = replay.worldAt(replay.end);
    return latest;
  };
  const host = {
    situation: () => ({ project, world: world() }),
    eventAt: async (seq) => replay.events[seq - 1],
    append: async (make) => replay.append(await make(world())),
    proposer: { name: "test", answer: async (prompt, cycle) => ({ text: await answer(prompt, cycle) }) },
    engine: cycleEngine(project, countTokens, isGated),
  };
  const { signal } = new AbortController();
  const phase = () => advanceCycle(host, signal);
  const cycle = async (times = 1) => {
    for (let phases = 0; phases < times * 4; phases++) await phase();
  };
  return { project, replay, world, host, phase, cycle };
}
