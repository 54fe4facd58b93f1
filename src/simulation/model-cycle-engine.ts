import {
  type CountTokens,
  PlannedWorld,
  type Proposal,
  parseProposal,
  refusalEvent,
  renderPrompt,
  simulatedOutput,
  updateEvents,
} from "../context";
import {
  isAuditOnly,
  MODEL_SOURCE,
  nearestName,
  type Project,
  type PromptEvent,
  type Skill,
  stepOf,
  type WorldEvent,
} from "../model";
import { check, describeReasons, isUnmet, reduce, type World } from "../world";
import { expectedReadings, resultEvents } from "./execution";

/** The parts of a model's cycle that plan or count tokens. They are pure, so a worker can do them. */
export interface CycleEngine {
  prompt(world: World, output: string): Promise<PromptEvent>;
  /** What an answer's call comes to: a skill's events, or a refusal. */
  call(world: World, answer: string): Promise<WorldEvent[]>;
  write(world: World, updates: Proposal["updates"]): Promise<WorldEvent[]>;
}

function runEvents(project: Project, world: World, skill: Skill): WorldEvent[] {
  const start: WorldEvent = { at: world.clock, type: "start", source: MODEL_SOURCE, skill: skill.name };
  const step = new PlannedWorld(project, world).plan?.steps.find((planned) => planned.skill === skill.name);
  const output = simulatedOutput(project, world, skill.name);
  // What the skill prints is read by its own effects.
  const readings = expectedReadings(project, world, { skill, args: undefined }, step?.assumes ?? []).filter(
    ({ key }) => !output || skill.observes.includes(key),
  );
  const ending = resultEvents(
    reduce(project, world, [start]),
    { skill, args: undefined },
    { result: "success", readings },
  );
  return [
    start,
    ...ending.map((event) =>
      event.type === "skill" ? { ...event, source: MODEL_SOURCE, ...(output && { output }) } : event,
    ),
  ];
}

/** The events of a call, or the words that go back to the model in their place. */
function gate(project: Project, world: World, answer: string, isGated: boolean): WorldEvent[] | string {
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
  const { allowed, reasons } = check(project, world, stepOf(skill));
  const mayRun = allowed || (!isGated && !isAuditOnly(skill));
  if (mayRun) return runEvents(project, world, skill);
  // What a rule says comes first, since a long refusal is cut short.
  const said = reasons.filter(isUnmet).flatMap(({ say }) => say ?? []);
  return [...said, name, describeReasons(reasons.map((reason) => ({ ...reason, say: undefined })))].join(" ");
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
