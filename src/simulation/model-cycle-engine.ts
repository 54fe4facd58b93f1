import {
  type CountTokens,
  PlannedWorld,
  type Proposal,
  parseProposal,
  proposedAction,
  refusalEvent,
  renderPrompt,
  simulatedOutput,
  updateEvents,
} from "../context";
import {
  type Action,
  actionKey,
  isAuditOnly,
  keyOfAction,
  MODEL_SOURCE,
  namedAction,
  type Project,
  type PromptEvent,
  type WorldEvent,
} from "../model";
import { check, describeReasons, isUnmet, loggedActionKey, reduce, type World } from "../world";
import { expectedReadings, resultEvents } from "./execution";

/** The parts of a model's cycle that plan or count tokens. They are pure, so a worker can do them. */
export interface CycleEngine {
  prompt(world: World, output: string): Promise<PromptEvent>;
  /** What an answer's call comes to: a skill's events, or a refusal. */
  call(world: World, answer: string): Promise<WorldEvent[]>;
  write(world: World, updates: Proposal["updates"]): Promise<WorldEvent[]>;
}

function runEvents(project: Project, world: World, action: Action): WorldEvent[] {
  const start: WorldEvent = { at: world.clock, type: "start", source: MODEL_SOURCE, ...namedAction(action) };
  const { plan } = new PlannedWorld(project, world);
  const step = plan?.steps.find((planned) => loggedActionKey(project, planned) === actionKey(action));
  const output = simulatedOutput(project, world, action.skill.name);
  // What the skill prints is read by its own effects.
  const readings = expectedReadings(project, world, action, step?.assumes ?? []).filter(
    ({ key }) => !output || action.skill.observes.some((seen) => keyOfAction(seen, action) === key),
  );
  const ending = resultEvents(reduce(project, world, [start]), action, { result: "success", readings });
  return [
    start,
    ...ending.map((event) =>
      event.type === "skill" ? { ...event, source: MODEL_SOURCE, ...(output && { output }) } : event,
    ),
  ];
}

/** The plan's next step may be called before its time: the clock moves on, and the gate is asked then. */
function afterWaiting(project: Project, world: World, action: Action): WorldEvent[] | undefined {
  const [step] = new PlannedWorld(project, world).plan?.steps ?? [];
  if (!step?.waitMs || loggedActionKey(project, step) !== actionKey(action)) return undefined;
  const tick: WorldEvent = { at: world.clock + step.waitMs, type: "tick" };
  const later = reduce(project, world, [tick]);
  return check(project, later, action).allowed ? [tick, ...runEvents(project, later, action)] : undefined;
}

/** The events of a call, or the words that go back to the model in their place. */
function gate(project: Project, world: World, answer: string, isGated: boolean): WorldEvent[] | string {
  const proposal = parseProposal(answer);
  if (!proposal.ok) return `the answer could not be read: ${proposal.problem}`;
  const [call, ...others] = proposal.value.calls;
  if (call === undefined) return 'the answer has no <tool_call name="SKILL"/>';
  if (others.length > 0) return `the answer has ${others.length + 1} tool calls, and may have only one`;
  const proposed = proposedAction(project, call);
  if (!proposed.ok) return proposed.problem;
  const action = proposed.value;
  const { allowed, reasons } = check(project, world, action);
  const waited = allowed ? undefined : afterWaiting(project, world, action);
  if (waited) return waited;
  if (allowed || (!isGated && !isAuditOnly(action.skill))) return runEvents(project, world, action);
  // What a rule says comes first, since a long refusal is cut short.
  const said = reasons.filter(isUnmet).flatMap(({ say }) => say ?? []);
  return [...said, actionKey(action), describeReasons(reasons.map((reason) => ({ ...reason, say: undefined })))].join(
    " ",
  );
}

/** The engine for one project. `isGated` is false only to show what the gate is for. */
export function cycleEngine(project: Project, countTokens: CountTokens, isGated = true): CycleEngine {
  return {
    async prompt(world, output) {
      const { text, tokens } = renderPrompt(new PlannedWorld(project, world), output, countTokens);
      return { at: world.clock, type: "prompt", source: "registers", text, tokens };
    },
    async call(world, answer) {
      const outcome = gate(project, world, answer, isGated);
      return typeof outcome === "string" ? [refusalEvent(world.clock, outcome)] : outcome;
    },
    write: async (world, updates) => updateEvents(new PlannedWorld(project, world), updates, countTokens),
  };
}
