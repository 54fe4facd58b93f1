import {
  type CountTokens,
  Outlook,
  outputOf,
  parseProposal,
  refusalEvent,
  renderPrompt,
  simulatedOutput,
  updateEvents,
} from "../context";
import {
  type AnswerEvent,
  isAuditOnly,
  MODEL_SOURCE,
  nearestName,
  type Project,
  type PromptEvent,
  type Skill,
  type WorldEvent,
} from "../model";
import { type CyclePhase, reduce, type World } from "../world";
import { expectedReadings, resultEvents } from "./execution";
import { whatIsMissing } from "./phases";

/** Whoever answers a prompt. It rejects when there is no answer, and then nothing is appended. */
export interface Proposer {
  /** Logged as the source of its answers. */
  name: string;
  /** `cycle` counts from 1, for a proposer that must be repeatable. */
  answer(
    prompt: string,
    cycle: number,
    signal: AbortSignal,
  ): Promise<Pick<AnswerEvent, "text" | "context_tokens" | "output_tokens">>;
}

/** Everything outside a model's cycle. */
export interface CycleHost {
  situation(): { project: Project; world: World };
  /** With its whole text. */
  eventAt(seq: number): Promise<WorldEvent | undefined>;
  /** Appends what `make` gives for the latest world, with nothing in between. */
  append(make: (world: World) => WorldEvent[]): Promise<void>;
  countTokens: CountTokens;
  proposer: Proposer;
  /** Off only to show what the gate is for. */
  isGated: boolean;
}

type PhaseWork = (host: CycleHost, signal: AbortSignal) => Promise<void>;

const LONGEST_ANSWER = 100_000;

const loggedAt = async (host: CycleHost, seq: number | undefined): Promise<WorldEvent | undefined> =>
  seq === undefined ? undefined : host.eventAt(seq);
const textOf = (event: WorldEvent | undefined): string => (event && "text" in event ? event.text : "");

async function makePrompt(host: CycleHost): Promise<Omit<PromptEvent, "at">> {
  const { project, world } = host.situation();
  const output = outputOf(await loggedAt(host, world.cycle.outputSeq));
  const { text, tokens } = renderPrompt(new Outlook(project, world), output, host.countTokens);
  return { type: "prompt", source: "registers", text, tokens };
}

async function ask(host: CycleHost, prompt: string, signal: AbortSignal): Promise<Omit<AnswerEvent, "at">> {
  const { proposer } = host;
  const answer = await proposer.answer(prompt, host.situation().world.cycle.count, signal);
  return { type: "answer", source: proposer.name, ...answer, text: answer.text.slice(0, LONGEST_ANSWER) };
}

/** Drops the work if it was stopped, or if the log is no longer at the phase that it was for. */
function conclude(
  host: CycleHost,
  began: World,
  signal: AbortSignal,
  make: (world: World) => WorldEvent[],
): Promise<void> {
  const isCurrent = ({ cycle }: World): boolean =>
    cycle.next === began.cycle.next && cycle.promptSeq === began.cycle.promptSeq;
  return host.append((world) => (isCurrent(world) && !signal.aborted ? make(world) : []));
}

const fetchPhase: PhaseWork = async (host, signal) => {
  const began = host.situation().world;
  const prompt = await makePrompt(host);
  await conclude(host, began, signal, ({ clock }) => [{ at: clock, ...prompt }]);
};

const decode: PhaseWork = async (host, signal) => {
  const began = host.situation().world;
  const answer = await ask(host, textOf(await loggedAt(host, began.cycle.promptSeq)), signal);
  await conclude(host, began, signal, ({ clock }) => [{ at: clock, ...answer }]);
};

function runEvents(project: Project, world: World, skill: Skill): WorldEvent[] {
  const start: WorldEvent = { at: world.clock, type: "start", source: MODEL_SOURCE, skill: skill.name };
  const step = new Outlook(project, world).plan?.steps.find((planned) => planned.skill === skill.name);
  const readings = expectedReadings(project, world, skill, step?.assumes ?? []);
  const output = simulatedOutput(project, world, skill.name);
  const ending = resultEvents(reduce(project, world, [start]), skill, { result: "success", readings });
  return [
    start,
    ...ending.map((event) =>
      event.type === "skill" ? { ...event, source: MODEL_SOURCE, ...(output && { output }) } : event,
    ),
  ];
}

/** The events of a call, or the words that go back to the model in their place. */
function gate({ isGated }: CycleHost, project: Project, world: World, answer: string): WorldEvent[] | string {
  const proposal = parseProposal(answer);
  if (!proposal.ok) return `the answer could not be read: ${proposal.problem}`;
  const [name, ...others] = proposal.value.calls;
  if (name === undefined) return 'the answer has no <tool_call name="SKILL"/>';
  if (others.length > 0) return `the answer has ${others.length + 1} tool calls, and may have only one`;
  const skill = project.skills.get(name);
  if (!skill) {
    const near = nearestName(name, project.skills.keys());
    return `there is no skill named ${name}${near === undefined ? "" : `. Did you mean ${near}?`}`;
  }
  const missing = isGated || isAuditOnly(skill) ? whatIsMissing(project, world, skill) : [];
  return missing.length > 0 ? `${name} ${missing.join("; ")}` : runEvents(project, world, skill);
}

const execute: PhaseWork = async (host, signal) => {
  const { project, world: began } = host.situation();
  const answer = textOf(await loggedAt(host, began.cycle.answerSeq));
  await conclude(host, began, signal, (world) => {
    const outcome = gate(host, project, world, answer);
    return typeof outcome === "string" ? [refusalEvent(world.clock, outcome)] : outcome;
  });
};

/** A tool's output is shown to the model once more before it is cleared, so that it can keep what matters. */
const writeback: PhaseWork = async (host, signal) => {
  const { project, world: began } = host.situation();
  const first = parseProposal(textOf(await loggedAt(host, began.cycle.answerSeq)));
  const prompt = began.cycle.outputSeq === undefined ? undefined : await makePrompt(host);
  const answer = prompt && (await ask(host, prompt.text, signal));
  const second = parseProposal(answer?.text ?? "");
  const updates = [first, second].flatMap((proposal) => (proposal.ok ? proposal.value.updates : []));
  await conclude(host, began, signal, (world) => {
    const at = world.clock;
    const exchange =
      prompt && answer
        ? [
            { at, ...prompt },
            { at, ...answer },
          ]
        : [];
    const complaint = second.ok ? [] : [refusalEvent(at, `the answer could not be read: ${second.problem}`)];
    const written = updateEvents(new Outlook(project, world), updates, host.countTokens);
    return [...exchange, ...complaint, ...written, { at, type: "writeback", source: "registers" }];
  });
};

const WORK: Record<CyclePhase, PhaseWork> = { fetch: fetchPhase, decode, execute, writeback };

/** Does the next phase of a model's cycle. The log says which that is, so a cycle can be resumed anywhere. */
export const advanceCycle: PhaseWork = (host, signal) => WORK[host.situation().world.cycle.next](host, signal);
