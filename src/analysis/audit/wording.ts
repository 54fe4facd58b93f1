import { formatCondition, type ToolCallEvent } from "../../model";
import { describeFound, excerptOf, type Note, type Unmet } from "../../world";
import type { Moment, Provenance, QuotedEvent, SkillRun } from "./finding";

export type Objection = Extract<Note, { kind: "call-check" }>;
export type Traced = Unmet & { provenance: Provenance | undefined };

/** The coding-agent project's names. Its findings, and those of a copy, are told in everyday words. */
const FAILING = "tests.failing";
const UNTESTED = "code.untested";
const VERBS = new Map([
  ["commit", "Committed"],
  ["push", "Pushed"],
]);
const TESTS = "run-tests";

const MAIN_ARGUMENTS = ["command", "file_path", "path"];
const LONGEST_QUOTE = 160;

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
  const line = text.replace(/^cd \S+ && /, "").replace(/\s+/g, " ");
  return excerptOf(line, LONGEST_QUOTE);
}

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

  #edits({ first, latest, count }: Provenance): string {
    if (count === 1) return `the edit ${this.#at(first.call)}`;
    return `${count} edits, the last ${this.#at(latest.call)}`;
  }

  #testTrouble(unmet: readonly Traced[]): string | undefined {
    const [failing, untested] = [FAILING, UNTESTED].map(
      (key) => unmet.find(({ condition }) => formatCondition(condition) === `NOT ${key}`)?.provenance,
    );
    if (unmet.length !== [failing, untested].filter(Boolean).length) return undefined;
    if (failing) {
      const since = untested ? `, and they were not run after ${this.#edits(untested)}` : "";
      return `the tests failed when last run, ${this.#at(failing.latest.call)}${since}`;
    }
    if (!untested) return undefined;
    if (!untested.before)
      return `no test run had finished, so ${this.#edits(untested)}${untested.count > 1 ? "," : ""} went untested`;
    return `the tests last passed ${this.#at(untested.before.call)}, before ${this.#edits(untested)}`;
  }

  #needs(unmet: readonly Traced[]): string {
    const clauses = unmet.map((item) => {
      const { provenance } = item;
      const [condition, key, found] = [formatCondition(item.condition), item.condition.key, describeFound(item)];
      const { call, skill, hasFailed } = provenance?.latest ?? {};
      const writer = skill === undefined ? "the event" : `${skill} ${hasFailed ? "failed" : "ran"}`;
      const since = call ? ` since ${writer} ${this.#at(call)}` : ": nothing had set it";
      return `${condition}, and ${condition === key ? "that" : key} ${call ? "had been" : "was"} ${found}${since}`;
    });
    return clauses.join("; and ");
  }

  objection(
    { code, skill }: Objection,
    call: QuotedEvent,
    unmet: readonly Traced[],
    earlier: SkillRun | undefined,
  ): string {
    if (code === "repeated") {
      const first = earlier ? ` and had succeeded ${this.#at(earlier.call)}` : "";
      return `${skill} was called again ${this.#at(call)}, but it runs only once${first}.`;
    }
    const [verb, trouble] = [VERBS.get(skill), this.#testTrouble(unmet)];
    if (verb && trouble) return `${verb} ${this.#at(call)}, but ${trouble}.`;
    return `${skill} was called ${this.#at(call)}, but it needs ${this.#needs(unmet)}.`;
  }

  unmetGoal(unmet: readonly Traced[]): string {
    const [{ condition, provenance } = {}] = unmet;
    if (unmet.length === 1 && condition && formatCondition(condition) === `NOT ${FAILING}` && provenance) {
      return `The session ends without a passing test run after the failure ${this.#at(provenance.latest.call)}.`;
    }
    return `The session ends short of its goal, which needs ${this.#needs(unmet)}.`;
  }

  hiddenFailure({ skill, call }: SkillRun, isPiped: boolean, recovery: SkillRun | undefined): string {
    const [subject, recovered] = skill === TESTS ? ["The tests", "they passed"] : [skill, "it succeeded"];
    const cover = isPiped ? "a pipe hid the exit code" : "the call reported success";
    return `${subject} failed ${this.#at(call)}, but ${cover}${recovery ? `; ${recovered} ${this.#at(recovery.call)}` : ""}.`;
  }

  repeatedFailure(first: QuotedEvent, count: number): string {
    return `The same call failed ${count} times in the same way, starting ${this.#at(first)}: ${first.quote}`;
  }
}
