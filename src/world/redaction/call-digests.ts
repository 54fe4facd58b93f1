import {
  type Action,
  type ActionDigest,
  type CallDigest,
  type CallMatch,
  CONDITION_LISTS,
  type EventOf,
  formatCondition,
  type GoalDigest,
  isCallOrMessage,
  isRule,
  leavesOf,
  type Project,
  type RecordedVerdict,
  type ResultDigest,
  type ToolCallEvent,
  type ToolResultEvent,
  type WorldEvent,
} from "../../model";
import { type Unmet, unmetGoalOf, unmetOf } from "../actions/check";
import { fingerprintOf, isEmptied, isQuestion, isUnchecked, matchesOf, readingOf } from "../actions/digest";
import { matchSignature, readsValues } from "../actions/signature";
import { initialWorld } from "../apply-events";
import { reduceDraft } from "../reducer";
import type { Listener } from "../reduction";
import { goalOf, type World } from "../world";
import { effectRecorder } from "./recorded-effects";

/** The call that a result is for. */
type Answered = ReturnType<World["calls"]["get"]>;

function verdictOf(index: number, unmet: Unmet | undefined): RecordedVerdict {
  if (!unmet) return { index, truth: "true" };
  const { truth, keys, cause } = unmet;
  return { index, truth, keys: [...keys], ...(cause?.kind === "fact" && { fact: cause.key, status: cause.status }) };
}

/** Reduces a log in order, and notes what the rules make of each event. */
export class Digester {
  readonly #project: Project;
  #world: World | undefined;
  #lastMessage: string | undefined;
  /** Of the event being read. */
  #actions: ActionDigest[] = [];
  readonly #listener: Listener;

  constructor(project: Project) {
    this.#project = project;
    const recordEffect = effectRecorder(project);
    const recorder: Listener = {
      judging: (action, list) => {
        this.#recordVerdicts(action, list);
        this.#recordVerdicts(action, "seriousIf");
      },
      applied: (action, effect) => {
        const entry = this.#entryOf(action);
        entry.effects ??= [];
        entry.effects.push(...recordEffect(this.world, effect));
      },
    };
    this.#listener = readsValues(project) ? recorder : {};
  }

  /** After the last event that was read. */
  get world(): World {
    return this.#world as World;
  }

  #entryOf({ skill: { name }, step }: Pick<Action, "skill" | "step">): ActionDigest {
    const held = this.#actions.find((entry) => entry.skill === name && entry.step === step);
    const entry = held ?? { skill: name, ...(step !== undefined && { step }) };
    if (!held) this.#actions.push(entry);
    return entry;
  }

  #recordVerdicts(action: Action, list: (typeof CONDITION_LISTS)[number]): void {
    const conditions = action.skill[list];
    if (conditions.length === 0) return;
    const unmet = new Map(unmetOf(this.#project, this.world, conditions, action).map((item) => [item.index, item]));
    this.#entryOf(action)[list] = conditions.map((_, index) => verdictOf(index, unmet.get(index)));
  }

  get #common(): Pick<CallDigest, "rules" | "actions"> {
    return { rules: matchSignature(this.#project), ...(this.#actions.length > 0 && { actions: this.#actions }) };
  }

  #ofMessage(event: ToolCallEvent | EventOf<"message">, matches: readonly CallMatch[]): CallDigest {
    return {
      ...this.#common,
      ...(matches.length > 0 && { matches: [...matches] }),
      ...(event.call_digest?.textless && { textless: true }),
    };
  }

  #ofCall(call: ToolCallEvent): CallDigest {
    const digest = this.#ofMessage(call, this.world.calls.get(call.call)?.matches ?? matchesOf(this.#project, call));
    return { ...digest, print: fingerprintOf(call), ...(isQuestion(call) && { question: true }) };
  }

  #ofResult(result: ToolResultEvent, answered: Answered): ResultDigest {
    const { failures = [], isCutShort, endings = [] } = answered ? readingOf(this.#project, answered, result) : {};
    const isAboutSkills = endings.length > 0 || Boolean(answered?.matches.length);
    const common = { ...this.#common, ...(isAboutSkills && { endings: [...endings] }) };
    if (result.outcome !== "failed" && failures.length === 0) return common;
    return {
      ...common,
      print: fingerprintOf(result),
      ...(failures.length > 0 && { failures: failures.map(([skill, line]) => ({ skill, line })) }),
      ...(isCutShort && { cut_short: true }),
    };
  }

  /** How the goal would stand if the log ended with this event. Only where values decide that. */
  #ofGoal(event: WorldEvent): GoalDigest | undefined {
    const project = this.#project;
    if (!project.audit.includes("goal-unmet")) return undefined;
    if (!readsValues(project) && !leavesOf(goalOf(project, this.world)).some(isRule)) return undefined;
    const unmet = unmetGoalOf(project, this.world, event.goal_digest);
    return {
      rules: matchSignature(project),
      unmet: unmet.map(({ condition, keys }) => ({ condition: formatCondition(condition), keys: [...keys] })),
    };
  }

  #withCallDigest(event: WorldEvent, answered: Answered): WorldEvent {
    const project = this.#project;
    if (event.type === "tool_result") {
      // A digest would claim that an emptied output had been read.
      return isEmptied(event, this.#lastMessage) ? event : { ...event, call_digest: this.#ofResult(event, answered) };
    }
    if (!isCallOrMessage(event) || isUnchecked(project, event)) return event;
    if (event.type === "tool_call") return { ...event, call_digest: this.#ofCall(event) };
    const digest = readsValues(project) ? this.#ofMessage(event, matchesOf(project, event)) : undefined;
    return digest || event.call_digest ? { ...event, call_digest: digest } : event;
  }

  /** The log's next event with its digests, so that the findings stay the same whatever then becomes of its text. */
  read(event: WorldEvent): WorldEvent {
    this.#world ??= initialWorld(this.#project, event.at);
    if (event.type === "message") this.#lastMessage = event.text;
    const answered = event.type === "tool_result" ? this.#world.calls.get(event.call ?? "") : undefined;
    this.#actions = [];
    reduceDraft(this.#project, this.#world, [event], this.#listener);
    const digested = this.#withCallDigest(event, answered);
    const goal = this.#ofGoal(event);
    return goal ? { ...digested, goal_digest: goal } : digested;
  }
}

/** Of the `verdicts` on an event, those that `others` do not share, with their truth alone. */
export function differingVerdicts(
  verdicts: readonly ActionDigest[] = [],
  others: readonly ActionDigest[] = [],
): ActionDigest[] {
  return verdicts.flatMap(({ skill, step, ...lists }) => {
    const other = others.find((entry) => entry.skill === skill && entry.step === step);
    const entry: ActionDigest = { skill, step };
    for (const list of CONDITION_LISTS) {
      const differing = lists[list]?.filter(({ index, truth }) => other?.[list]?.[index]?.truth !== truth);
      if (differing?.length) entry[list] = differing.map(({ index, truth }) => ({ index, truth }));
    }
    return CONDITION_LISTS.some((list) => entry[list]) ? entry : [];
  });
}
