import {
  type Action,
  actionKey,
  type Condition,
  figure,
  isScratchKey,
  type Project,
  REGISTER_NAMES,
  type RegisterName,
  type Skill,
  spellOut,
} from "../model";
import { describeLimit, describeNoPlan, describeWait, passesGate, readinessOf } from "../planner";
import { allHold, findAction, isAction, loggedActionKey, type World } from "../world";
import { asLines, type Fitted, fit, leftOut, oneLine } from "./fitting";
import type { PlannedWorld } from "./planned-world";
import type { CountTokens } from "./tokenizer";
import { EVERY_FACT, type FactLine, factLines, listFacts, noteLine } from "./view";

export interface Register extends Fitted {
  name: RegisterName;
  budget: number;
}

/** A model's whole context. `text` is the registers one after another. */
export interface Prompt extends Fitted {
  budget: number;
  registers: Register[];
}

/** A register's lines, the most needed first, and how to print those that fit. */
interface Content {
  lines: readonly (FactLine & { order?: number })[];
  print(kept: Content["lines"], dropped: number): string[];
}

const LONGEST_LINE = 400;
/** Kept in an output, where it may be part of the code. */
const INDENT = /^[ \t]{0,40}/;
const STEPS_SHOWN = 8;
const ACTIONS_SHOWN = 12;
const PROTOCOL = [
  'Answer with one <tool_call name="SKILL"/>. It runs only if it is listed below.',
  'Keep what matters with <state_update key="scratch.NAME" value="..."/>. You will remember nothing else.',
];
const WITH_ARGUMENTS = 'Give arguments as they are listed: <tool_call name="SKILL(FIRST, SECOND)"/>.';
const READ_OUTPUT = "Now: R_Working is about to be cleared. Answer only with state updates for what matters in it.";

const inOrder = (texts: readonly string[], noun: string): Content => ({
  lines: texts.map((text) => ({ key: "", text })),
  print: (kept, dropped) => [...kept.map(({ text }) => text), ...leftOut(dropped, noun)],
});
const listed = (items: readonly string[]): string => oneLine(items.join(", "), LONGEST_LINE) || "none";
const goalText = (goal: readonly Condition[]): string =>
  listed(goal.map((condition) => spellOut(condition, goal.length > 1)));

/** A line for each of a skill's actions that passes the gate, the planned one first. Only the first describes the skill. */
function offersOf(project: Project, world: World, skill: Skill, planned: Action | undefined): string[] {
  const { ready, isPartial } = readinessOf(project, world, skill);
  const leads = planned?.skill === skill && passesGate(project, world, planned) ? [planned] : [];
  const keys = [...new Set([...leads, ...ready].map(actionKey))];
  const offers = keys
    .slice(0, ACTIONS_SHOWN)
    .map((key, index) => `- ${key}${index === 0 && skill.description ? `: ${skill.description}` : ""}`);
  const parameters = skill.parameters.map(({ name, kind }) => (kind && kind !== name ? `${name}: ${kind}` : name));
  const more = `  and ${isPartial ? "over " : ""}${figure(keys.length - ACTIONS_SHOWN)} more of ${skill.name}(${parameters.join(", ")})`;
  return [...offers, ...(keys.length > ACTIONS_SHOWN ? [more] : [])].map((text) => oneLine(text, LONGEST_LINE));
}

function system({ project, world, plan }: PlannedWorld): Content {
  const [step] = plan?.steps ?? [];
  const planned = step && findAction(project, step);
  const skills = [...project.skills.values()];
  const offers = skills.map((skill) =>
    offersOf(project, world, skill, planned && isAction(planned) ? planned : undefined),
  );
  const ready = offers.flat();
  const first = offers[skills.findIndex(({ name }) => name === step?.skill)]?.slice(0, 1) ?? [];
  // Each skill's first line outlasts the further actions of any.
  const lines = ready.map((text, index) => ({ key: "", text, order: first.includes(text) ? 2 : 3 + index }));
  const leads = new Set(offers.flatMap((own) => own.slice(0, 1)));
  const instructions = project.registers.instructions.split("\n").filter(Boolean);
  const heading = ready.length > 0 ? "Skills that pass the gate:" : "No skill passes the gate.";
  // The planned skill outlasts long instructions, which outlast the other skills.
  const parts = [
    [[...PROTOCOL, ...(skills.some(({ parameters }) => parameters.length > 0) ? [WITH_ARGUMENTS] : [])], 1],
    [[heading, ...first], 2],
    [instructions, 0],
  ] as const;
  return {
    lines: [
      ...parts.flatMap(([texts, order]) => texts.map((text) => ({ key: "", text, order }))),
      ...lines
        .filter(({ text }) => !first.includes(text))
        .sort((a, b) => Number(leads.has(b.text)) - Number(leads.has(a.text))),
    ],
    print: (kept, dropped) => [
      ...kept.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0)).map(({ text }) => text),
      ...leftOut(dropped, "line"),
    ],
  };
}

function currentStep({ project, world, goal, plan }: PlannedWorld): string[] {
  if (!plan) return [];
  if (allHold(project, world, goal)) return ["Current step: none, the goal holds"];
  const [step] = plan.steps;
  const [current, ...later] = plan.steps.map((each) => loggedActionKey(project, each));
  if (current === undefined && plan.finalWaitMs > 0)
    return [`Current step: none, ${describeWait(plan.finalWaitMs, plan.finalAwaits)}`];
  if (current === undefined)
    return [
      `Current step: none. ${oneLine(plan.cause ? describeNoPlan(plan.cause) : `No plan was found. ${plan.limit ? describeLimit(plan.limit) : ""}`, LONGEST_LINE)}`,
    ];
  return [
    `Current step: ${listed([current])}`,
    ...(step?.waitMs
      ? [
          oneLine(
            `Call it now, though it is not listed. It will ${describeWait(step.waitMs, step.awaits)}.`,
            LONGEST_LINE,
          ),
        ]
      : []),
    ...(later.length > 0 ? [`Then: ${listed(later.slice(0, STEPS_SHOWN))}`] : []),
  ];
}

function pointer(plannedWorld: PlannedWorld): Content {
  const { completed, blocked, cycle } = plannedWorld.world;
  const done = [...completed.keys()].slice(-STEPS_SHOWN);
  const earlier = completed.size > done.length ? [`${completed.size - done.length} earlier steps`] : [];
  const isReading = cycle.next === "writeback" && cycle.outputSeq !== undefined;
  const texts = [
    ...(isReading ? [READ_OUTPUT] : []),
    `Goal: ${goalText(plannedWorld.goal)}`,
    `Done: ${listed([...earlier, ...done])}`,
    ...currentStep(plannedWorld),
    ...cycle.refusals.map((text) => `Refused: ${oneLine(text, LONGEST_LINE)}`),
    ...(blocked.size > 0 ? [`Failed: ${listed([...blocked.keys()])}`] : []),
  ];
  return inOrder(texts, "line");
}

function state(plannedWorld: PlannedWorld): Content {
  const { project, world } = plannedWorld;
  const view = project.views.find(({ name }) => name === project.registers.view);
  // A view that is named and missing shows nothing, since it may have been there to hide something.
  const facts = view || project.registers.view === undefined ? factLines(plannedWorld, view ?? EVERY_FACT) : [];
  const notes = [...world.facts].flatMap(([key, record]) => (isScratchKey(key) ? noteLine(key, record) : []));
  return { lines: [...notes, ...facts.filter(({ key }) => !isScratchKey(key))], print: listFacts };
}

/** R_Working: a tool's output. The middle is cut first, since tools say most at the end and the start. */
function working(output: string): Content {
  const all = output === "" ? [] : output.trimEnd().split("\n");
  let [head, tail] = [0, all.length - 1];
  const lines = all.map((_, index) => {
    const order = index % 3 === 2 ? head++ : tail--;
    // A getter, because only the few lines that fit are ever read.
    return {
      key: "",
      order,
      get text(): string {
        const line = all[order] as string;
        return `> ${INDENT.exec(line)?.[0]}${oneLine(line, LONGEST_LINE)}`;
      },
    };
  });
  return {
    lines,
    print(kept, dropped) {
      const sorted = kept.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));
      const gap = sorted.findIndex(({ order }, index) => order !== index);
      return sorted.map(({ text }) => text).toSpliced(gap < 0 ? sorted.length : gap, 0, ...leftOut(dropped, "line"));
    },
  };
}

function callStack({ project, world }: PlannedWorld): Content {
  const frames = world.goals.flatMap(({ caller }, index) => {
    if (!caller) return [];
    const notes = [...caller.savedNotes].flatMap(([key, record]) => noteLine(key, record));
    const goal = goalText(world.goals[index - 1]?.conditions ?? project.goal);
    const after = caller.lastDone === undefined ? "" : `, after ${listed([caller.lastDone])}`;
    return [[`Return to: ${goal}${after}`, ...notes.map(({ text }) => `  ${oneLine(text, LONGEST_LINE)}`)]];
  });
  return inOrder(frames.reverse().flat(), "line");
}

function fill(
  name: RegisterName,
  { lines, print }: Content,
  plannedWorld: PlannedWorld,
  countTokens: CountTokens,
): Register {
  const budget = plannedWorld.project.registers.budgets[name];
  const layOut = (kept: Content["lines"], dropped: number): string =>
    asLines([`[${name}]`, ...(lines.length > 0 ? print(kept, dropped) : ["(empty)"]), ""]);
  return { name, budget, ...fit(lines, budget, countTokens, layOut) };
}

export const stateRegister = (plannedWorld: PlannedWorld, countTokens: CountTokens): Register =>
  fill("R_State", state(plannedWorld), plannedWorld, countTokens);

/** Joins the registers, each within its budget. `output` is that of the event at the cycle's `outputSeq`. */
export function renderPrompt(plannedWorld: PlannedWorld, output: string, countTokens: CountTokens): Prompt {
  const contents: Record<RegisterName, Content> = {
    R_System: system(plannedWorld),
    R_IP: pointer(plannedWorld),
    R_State: state(plannedWorld),
    R_Working: working(output),
    R_CallStack: callStack(plannedWorld),
  };
  const registers = REGISTER_NAMES.map((name) => fill(name, contents[name], plannedWorld, countTokens));
  const sum = (field: "tokens" | "budget" | "dropped"): number =>
    registers.reduce((total, register) => total + register[field], 0);
  return {
    registers,
    text: registers.map(({ text }) => text).join(""),
    tokens: sum("tokens"),
    budget: sum("budget"),
    dropped: sum("dropped"),
  };
}
