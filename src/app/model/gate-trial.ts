import { proxy } from "comlink";
import type { TrialRun } from "../../simulation";
import type { App } from "../app";
import { forkWith, inTurn, openSession, storedEvent } from "../session/actions";
import { currentBench } from "../session/workbench";

type GateSide = "on" | "off";

export interface GateComparison extends Record<GateSide, TrialRun> {
  sessionId: string;
  position: number;
  seed: number;
}

/** Runs the simulated model twice from the playhead. Nothing is appended. */
export async function compareGate(
  app: App,
  seed: number,
  mostCycles: number,
  signal: AbortSignal,
): Promise<GateComparison> {
  const { project, world, session, earlier } = await inTurn(app, async () => {
    const bench = currentBench(app);
    const { promptSeq, answerSeq, outputSeq } = bench.world.cycle;
    const numbers = [promptSeq, answerSeq, outputSeq].filter((seq) => seq !== undefined);
    const events = await Promise.all(numbers.map(async (seq) => [seq, await storedEvent(app, seq)] as const));
    return { ...bench, earlier: new Map(events) };
  });
  const pace = proxy(async () => {
    if (signal.aborted) throw new Error("The comparison was cancelled.");
  });
  const runs = await app.workers.askContext(project, ({ proposer }) =>
    proposer.tryGate({ world, earlier, seed, mostCycles }, pace),
  );
  return { ...runs, sessionId: session.id, position: world.position, seed };
}

/** Opens one side as a fork of the session that it began in. */
export async function openGateRun(app: App, comparison: GateComparison, side: GateSide): Promise<void> {
  const { sessionId, position, seed } = comparison;
  if (currentBench(app).session.id !== sessionId) await openSession(app, sessionId);
  await forkWith(app, position, comparison[side].events, Number.POSITIVE_INFINITY, `Gate ${side}, seed ${seed}`);
}
