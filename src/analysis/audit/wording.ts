import { type EventOf, formatCondition, isRule, labelOf, spellOut, type ToolCallEvent } from "../../model";
import { describeCause, describeFound, excerptOf, type Note, type Unmet } from "../../world";
import type { Traced } from "./fact-sources";
import type { Moment, QuotedEvent, ShownFact, SkillRun } from "./finding";

export type Objection = Extract<Note, { kind: "call-check" }>;

const MOST_CITED_FACTS = 3;
const MAIN_ARGUMENTS = ["command", "file_path", "filePath", "path"];
const MOST_SHOWN_FACTS = 3;
const LONGEST_QUOTE = 160;
/** White space other than one plain space. */
const SPACING = /\s{2,}|[^\S ]/g;

/** A quote is cut at its end, where a deep path says the most. */
function endOfPath(path: string): string {
  const names = path.split(/[\\/]/);
  return names.length > 3 ? `…/${names.slice(-2).join("/")}` : path;
}

/** A call in one line: its command or its path, else its arguments. */
export function quoteCall({ tool, args }: ToolCallEvent): string {
  if (Object.keys(args).length === 0) return tool;
  const main = MAIN_ARGUMENTS.find((name) => typeof args[name] === "string");
  const text =
    main === "command"
      ? String(args.command)
      : `${tool} ${main ? endOfPath(String(args[main])) : JSON.stringify(args)}`;
  const line = text.replace(/^cd \S+ && /, "").replace(SPACING, " ");
  return excerptOf(line, LONGEST_QUOTE);
}

export const quoteMessage = ({ role, text }: EventOf<"message">): string =>
  text === "" ? role : excerptOf(`${role}: ${text.slice(0, 2 * LONGEST_QUOTE).replace(SPACING, " ")}`, LONGEST_QUOTE);

/** The sentences of one session's findings. */
export class Wording {
  readonly #isTimed: boolean;

  constructor(isTimed: boolean) {
    this.#isTimed = isTimed;
  }

  /** In the reader's time zone. A step is an event's number. */
  #at({ at, seq }: Moment): string {
    return this.#isTimed ? `at ${new Date(at).toTimeString().slice(0, 8)}` : `at step ${seq}`;
  }

  #write({ skill, hasFailed, isUnsettled, call }: SkillRun, count = 1): string {
    const times = count > 1 ? ` ${count} times, the last` : "";
    return `${skill ?? "reported"}${isUnsettled ? " showed no outcome" : hasFailed ? " failed" : ""}${times} ${this.#at(call)}`;
  }

  /** Who wrote the facts that a rule read, and when: " (test at step 3, then edit at step 5)". */
  #history({ sources, cause }: Traced): string {
    // It would read as if they were about the fact that is missing.
    if (cause?.kind === "fact" && cause.status === "unknown") {
      const unsettled = sources.find(({ latest }) => latest.isUnsettled)?.latest;
      return unsettled ? ` (${this.#write(unsettled)})` : "";
    }
    // A call that wrote several of the facts is cited once, by its fullest story.
    const stories = new Map<string, string>();
    for (const { before, first, latest, count } of sources) {
      const last = this.#write(latest, first.skill === latest.skill && !latest.isMessage ? count : 1);
      const story = before && before.skill !== latest.skill ? `${this.#write(before)}, then ${last}` : last;
      const run = this.#write(latest);
      if (story.length > (stories.get(run)?.length ?? 0)) stories.set(run, story);
    }
    const told = [...stories.values()].slice(0, MOST_CITED_FACTS);
    return told.length > 0 ? ` (${told.join("; ")})` : "";
  }

  /** Completes "cannot be judged, as …". */
  #whyUnknown(item: Traced, cause: NonNullable<Traced["cause"]>): string {
    const doubt = item.sources.find(({ latest }) => latest.castsDoubt)?.latest;
    if (doubt)
      return `${doubt.skill} ${this.#at(doubt.call)} ${doubt.isUnsettled ? "showed no outcome" : "left it in doubt"}`;
    return `${describeCause(cause)}${this.#history(item)}`;
  }

  /** Completes "it needs …". */
  #need(item: Traced): string {
    const { condition, cause, belief, sources } = item;
    if (isRule(condition) || !belief) {
      const found = cause ? `cannot be judged, as ${this.#whyUnknown(item, cause)}` : `was false${this.#history(item)}`;
      return `${excerptOf(spellOut(condition), LONGEST_QUOTE)}, which ${found}`;
    }
    const [text, { key }] = [formatCondition(condition), condition];
    const { call, skill, hasFailed } = sources[0]?.latest ?? {};
    const writer = skill === undefined ? "the event" : `${skill} ${hasFailed ? "failed" : "ran"}`;
    const since = call ? ` since ${writer} ${this.#at(call)}` : ": nothing had set it";
    return `${text}, and ${text === key ? "that" : key} ${call ? "had been" : "was"} ${describeFound(item)}${since}`;
  }

  /** A rule's own words. Where it is unknown they are given as the rule, and not as something that happened. */
  #said(item: Traced): string {
    const { condition, say = "", cause } = item;
    const history = this.#history(item);
    const sentence = say.trim();
    if (cause) {
      const name = excerptOf(labelOf(condition), LONGEST_QUOTE);
      return `${name} cannot be judged, as ${this.#whyUnknown(item, cause)}. The rule says: ${sentence}`;
    }
    return history === "" && /[.!?。！？]$/.test(sentence) ? sentence : `${sentence.replace(/\.$/, "")}${history}.`;
  }

  /** The conditions without a `say` follow `lead`, in one sentence. Each `say` is a sentence of its own. */
  #reasons(unmet: readonly Traced[], lead: string, leadOfSayings: string): string {
    const needs = unmet.filter(({ say }) => say === undefined).map((item) => this.#need(item));
    const sayings = unmet.filter(({ say }) => say !== undefined).map((item) => this.#said(item));
    return [needs.length > 0 ? `${lead} ${needs.join("; and ")}.` : `${leadOfSayings}:`, ...sayings].join(" ");
  }

  objection(
    { code, skill }: Objection,
    call: QuotedEvent,
    isMessage: boolean,
    unmet: readonly Traced[],
    earlier: SkillRun | undefined,
  ): string {
    const [verb, at] = [isMessage ? "matched a message" : "was called", this.#at(call)];
    if (code === "repeated") {
      const first = earlier ? ` and had succeeded ${this.#at(earlier.call)}` : "";
      return `${skill} ${verb} again ${at}, but it runs only once${first}.`;
    }
    const demand = code.startsWith("post") ? "it must ensure" : "it needs";
    return this.#reasons(unmet, `${skill} ${verb} ${at}, but ${demand}`, `${skill} ${at}`);
  }

  mended({ skill, call }: SkillRun): string {
    return `${skill ?? "An event"} mended it ${this.#at(call)}.`;
  }

  notSerious({ condition, say }: Unmet): string {
    return say?.trim() ?? `It would be serious if ${excerptOf(spellOut(condition), LONGEST_QUOTE)}.`;
  }

  nearMiss(shown: readonly ShownFact[]): string {
    const facts = shown
      .slice(0, MOST_SHOWN_FACTS)
      .map(({ key, next }) =>
        next ? `${key} as it was next reported, ${this.#at(next.call)}` : `the expired value of ${key}`,
      );
    const more = shown.length > facts.length ? `, and ${shown.length - facts.length} more` : "";
    return `It went through, and the rule holds with ${facts.join(", and with ")}${more}.`;
  }

  unmetGoal(unmet: readonly Traced[]): string {
    const lead = "The session ends short of its goal";
    return this.#reasons(unmet, `${lead}, which needs`, lead);
  }

  hiddenFailure({ skill, call }: SkillRun, isPiped: boolean): string {
    const cover = isPiped ? "a pipe hid the exit code" : "the call reported success";
    return `${skill} failed ${this.#at(call)}, but ${cover}, and it has not succeeded since.`;
  }

  retries(first: QuotedEvent, count: number, isRefused: boolean): string {
    const fate = isRefused ? `was refused ${count} times` : `failed ${count} times in the same way`;
    return `The same call ${fate}, starting ${this.#at(first)}: ${first.quote}`;
  }
}
