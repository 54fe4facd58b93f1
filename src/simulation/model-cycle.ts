import { outputOf, parseProposal, refusalEvent } from "../context";
import { type AnswerEvent, figure, type Project, type PromptEvent, type WorldEvent } from "../model";
import type { CyclePhase, World } from "../world";
import type { CycleEngine } from "./model-cycle-engine";

/** Whoever answers a prompt. It rejects when there is no answer, and then nothing is appended. */
export interface Proposer {
  /** Logged as the source of its answers. */
  name: string;
  /** `cycle` counts from 1, for a proposer that must be repeatable. `promptTokens` is our own count. */
  answer(
    prompt: string,
    cycle: number,
    signal: AbortSignal,
    promptTokens: number,
  ): Promise<Pick<AnswerEvent, "text" | "context_tokens" | "output_tokens">>;
}

/** Everything outside a model's cycle. */
export interface CycleHost {
  situation(): { project: Project; world: World };
  /** With its whole text. */
  eventAt(seq: number): Promise<WorldEvent | undefined>;
  /** Appends what `make` gives for the latest world. Nothing may change that world while `make` works. */
  append(make: (world: World) => Promise<WorldEvent[]>): Promise<void>;
  engine: CycleEngine;
  proposer: Proposer;
}

type PhaseWork = (host: CycleHost, signal: AbortSignal) => Promise<void>;

const LONGEST_ANSWER = 100_000;

const loggedAt = async (host: CycleHost, seq: number | undefined): Promise<WorldEvent | undefined> =>
  seq === undefined ? undefined : host.eventAt(seq);
const textOf = (event: WorldEvent | undefined): string => (event && "text" in event ? event.text : "");

const makePrompt = async (host: CycleHost, world: World): Promise<PromptEvent> =>
  host.engine.prompt(world, outputOf(await loggedAt(host, world.cycle.outputSeq)));

async function ask(
  host: CycleHost,
  prompt: WorldEvent | undefined,
  signal: AbortSignal,
): Promise<Omit<AnswerEvent, "at">> {
  signal.throwIfAborted();
  const { proposer } = host;
  const tokens = prompt?.type === "prompt" ? prompt.tokens : 0;
  const answer = await proposer.answer(textOf(prompt), host.situation().world.cycle.count, signal, tokens);
  // Its first part alone could hold a call that the model went on to reject.
  if (answer.text.length > LONGEST_ANSWER)
    throw new Error(`The answer is over ${figure(LONGEST_ANSWER)} characters long, so it is not taken.`);
  return { type: "answer", source: proposer.name, ...answer };
}

/** Appends a phase's events, unless it was stopped or the log has moved past that phase. */
function conclude(
  host: CycleHost,
  began: World,
  signal: AbortSignal,
  make: (world: World) => Promise<WorldEvent[]>,
): Promise<void> {
  const isCurrent = ({ cycle }: World): boolean =>
    cycle.next === began.cycle.next && cycle.promptSeq === began.cycle.promptSeq;
  return host.append(async (world) => {
    const events = isCurrent(world) && !signal.aborted ? await make(world) : [];
    return signal.aborted ? [] : events;
  });
}

const fetchPhase: PhaseWork = (host, signal) =>
  conclude(host, host.situation().world, signal, async (world) => [await makePrompt(host, world)]);

const decode: PhaseWork = async (host, signal) => {
  const began = host.situation().world;
  const answer = await ask(host, await loggedAt(host, began.cycle.promptSeq), signal);
  await conclude(host, began, signal, async ({ clock }) => [{ at: clock, ...answer }]);
};

const execute: PhaseWork = async (host, signal) => {
  const began = host.situation().world;
  const answer = textOf(await loggedAt(host, began.cycle.answerSeq));
  await conclude(host, began, signal, (world) => host.engine.call(world, answer));
};

/** A tool's output is shown to the model once more before it is cleared, so that it can keep what matters. */
const writeback: PhaseWork = async (host, signal) => {
  const began = host.situation().world;
  const first = parseProposal(textOf(await loggedAt(host, began.cycle.answerSeq)));
  const prompt = began.cycle.outputSeq === undefined ? undefined : await makePrompt(host, began);
  const answer = prompt && (await ask(host, prompt, signal));
  const second = parseProposal(answer?.text ?? "");
  const updates = [first, second].flatMap((proposal) => (proposal.ok ? proposal.value.updates : []));
  await conclude(host, began, signal, async (world) => {
    const at = world.clock;
    const exchange = prompt && answer ? [prompt, answer].map((event) => ({ ...event, at })) : [];
    const complaint = second.ok ? [] : [refusalEvent(at, `the answer could not be read: ${second.problem}`)];
    const written = await host.engine.write(world, updates);
    return [...exchange, ...complaint, ...written, { at, type: "writeback", source: "registers" }];
  });
};

const WORK: Record<CyclePhase, PhaseWork> = { fetch: fetchPhase, decode, execute, writeback };

/** Does the next phase of a model's cycle. The log says which that is, so a cycle can be resumed anywhere. */
export const advanceCycle: PhaseWork = (host, signal) => WORK[host.situation().world.cycle.next](host, signal);
