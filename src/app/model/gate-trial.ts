import { proxy } from "comlink";
import type { TrialRun } from "../../simulation";
import { askContextWorker } from "../../workers/context/context-client";
import { forkWith, inTurn, openSession, storedEvent } from "../session/actions";
import { currentBench } from "../session/workbench";

type GateSide = "on" | "off";

export interface GateComparison extends Record<GateSide, TrialRun> {
  sessionId: string;
  position: number;
  seed: number;
}

/** Runs the simulated model twice from the playhead. Nothing is appended. */
export async function compareGate(seed: number, mostCycles: number, signal: AbortSignal): Promise<GateComparison> {
  const { project, world, session, earlier } = await inTurn(async () => {
    const bench = currentBench();
    const { promptSeq, answerSeq, outputSeq } = bench.world.cycle;
    const numbers = [promptSeq, answerSeq, outputSeq].filter((seq) => seq !== undefined);
    const events = await Promise.all(numbers.map(async (seq) => [seq, await storedEvent(seq)] as const));
    return { ...bench, earlier: new Map(events) };
  });
  const pace = proxy(async () => {
    if (signal.aborted) throw new Error("The comparison was cancelled.");
  });
  const runs = await askContextWorker(project, ({ proposer }) =>
    proposer.tryGate({ world, earlier, seed, mostCycles }, pace),
  );
  return { ...runs, sessionId: session.id, position: world.position, seed };
}

/** Opens one side as a fork of the session that it began in. */
export async function openGateRun(comparison: GateComparison, side: GateSide): Promise<void> {
  const { sessionId, position, seed } = comparison;
  if (currentBench().session.id !== sessionId) await openSession(sessionId);
  await forkWith(position, comparison[side].events, Number.POSITIVE_INFINITY, `Gate ${side}, seed ${seed}`);
}
