// Follows every way through a script that agrees with what is known, to learn what became of each command.
import { type Flow, type Jump, type Script, type Status, TooComplex } from "./script";

export type Fate = Status | "unreached";

interface Known {
  /** How the whole script ended. */
  status?: Status | undefined;
  /** Steps that were reached. */
  reached?: readonly number[];
  /** How these steps ended, if they were reached. */
  statuses?: ReadonlyMap<number, Status>;
}

/** All the ways to one point that leave the shell in one state. Each bigint has a bit for each step. */
interface Way {
  isFailing: boolean;
  errexit: boolean;
  pipefail: boolean;
  jump: Jump | undefined;
  /** On any of them. */
  succeeded: bigint;
  failed: bigint;
  /** On all of them. */
  reached: bigint;
}

const MOST_WORK = 200_000;
const START: Way = {
  isFailing: false,
  errexit: false,
  pipefail: false,
  jump: undefined,
  succeeded: 0n,
  failed: 0n,
  reached: 0n,
};

const bitOf = (step: number): bigint => 1n << BigInt(step);
const statusOf = ({ isFailing }: Way): Status => (isFailing ? "failed" : "succeeded");
const failingsOf = (status: Status | "either" | undefined): boolean[] =>
  status === "failed" || status === "succeeded" ? [status === "failed"] : [false, true];
/** Those that go on with this status, and the others. */
const split = (ways: readonly Way[], status: Status): [Way[], Way[]] => [
  ways.filter((way) => !way.jump && statusOf(way) === status),
  ways.filter((way) => way.jump || statusOf(way) !== status),
];
const stoppingOnError = (ways: Way[], isTested: boolean): Way[] =>
  isTested ? ways : ways.map((way) => (way.errexit && way.isFailing && !way.jump ? { ...way, jump: "exit" } : way));

class Walk {
  readonly #statuses: Known["statuses"];
  /** The steps that are known to have been reached. Ways that differ on them are kept apart. */
  readonly required: bigint;
  #work = 0;

  constructor({ statuses, reached = [] }: Known) {
    this.#statuses = statuses;
    this.required = reached.reduce((bits, step) => bits | bitOf(step), 0n);
  }

  #merged(ways: readonly Way[]): Way[] {
    if (ways.length < 2) return [...ways];
    const byState = new Map<string, Way>();
    for (const way of ways) {
      const state = `${way.isFailing}${way.errexit}${way.pipefail}${way.jump}${way.reached & this.required}`;
      const { succeeded, failed, reached } = byState.get(state) ?? way;
      byState.set(state, {
        ...way,
        succeeded: way.succeeded | succeeded,
        failed: way.failed | failed,
        reached: way.reached & reached,
      });
    }
    return [...byState.values()];
  }

  /** `isTested` where `set -e` does not apply: in a condition, after `!`, and before `&&` or `||`. */
  through(flow: Flow, ways: readonly Way[], isTested: boolean): Way[] {
    this.#work += ways.length + 1;
    if (this.#work > MOST_WORK) throw new TooComplex();
    const going = ways.filter(({ jump }) => !jump);
    if (going.length === 0) return [...ways];
    return this.#merged([...ways.filter(({ jump }) => jump), ...this.#after(flow, going, isTested)]);
  }

  #after(flow: Flow, ways: Way[], isTested: boolean): Way[] {
    const checked = (ended: Way[]): Way[] => stoppingOnError(ended, isTested);
    switch (flow.kind) {
      case "run":
        return checked(ways.flatMap((way) => this.#run(flow, way)));
      case "status":
        return checked(ways.flatMap((way) => failingsOf(flow.status).map((isFailing) => ({ ...way, isFailing }))));
      case "set":
        return ways.map((way) => ({ ...way, ...flow.options, isFailing: false }));
      case "jump":
        return ways.flatMap((way) =>
          failingsOf(flow.status ?? statusOf(way)).map((isFailing) => ({ ...way, isFailing, jump: flow.to })),
        );
      case "list":
        return flow.items.reduce((before, item) => this.through(item, before, isTested), ways);
      case "chain":
        return flow.links.reduce(
          (before, link, index) => {
            const [entering, passing] = split(before, link.after);
            return [...passing, ...this.through(link.flow, entering, isTested || index < flow.links.length - 1)];
          },
          this.through(flow.first, ways, isTested || flow.links.length > 0),
        );
      case "not":
        // Bash heeds a `set -e` that is made within a negated command, unless one was in force before it.
        return ways
          .flatMap((way) => this.through(flow.body, [way], isTested || way.errexit))
          .map((way) => (way.jump ? way : { ...way, isFailing: !way.isFailing }));
      case "function":
        return checked(
          this.through(flow.body, ways, isTested).map((way) =>
            way.jump === "return" ? { ...way, jump: undefined } : way,
          ),
        );
      case "process": {
        const ended = ways.flatMap((way) => this.#process(flow.of, flow.body, way, isTested));
        return flow.of === "substitution" ? ended : checked(ended);
      }
      case "pipe":
        return checked(ways.flatMap((way) => this.#pipe(flow.parts, way, isTested)));
      case "if": {
        const [yes, no] = split(this.through(flow.test, ways, true), "succeeded");
        return [...this.through(flow.yes, yes, isTested), ...this.through(flow.no, no, isTested)];
      }
      case "loop":
        return this.#loop(flow, ways, isTested);
    }
  }

  #run({ step, always }: Extract<Flow, { kind: "run" }>, way: Way): Way[] {
    const bit = bitOf(step);
    return failingsOf(this.#statuses?.get(step) ?? always).map((isFailing) => ({
      ...way,
      isFailing,
      reached: way.reached | bit,
      ...(isFailing ? { failed: way.failed | bit } : { succeeded: way.succeeded | bit }),
    }));
  }

  #process(of: Extract<Flow, { kind: "process" }>["of"], body: Flow, way: Way, isTested: boolean): Way[] {
    const { errexit, pipefail } = way;
    const isNew = of === "shell";
    const start = { ...way, errexit: errexit && !isNew && of !== "substitution", pipefail: pipefail && !isNew };
    return this.through(body, [start], isTested && !isNew).map((end) => ({
      ...end,
      errexit,
      pipefail,
      jump: undefined,
      isFailing: end.isFailing && of !== "background",
    }));
  }

  #pipe(parts: readonly Flow[], start: Way, isTested: boolean): Way[] {
    const next = (ways: Way[], part: Flow): Way[] =>
      ways.flatMap((way) =>
        this.#process("subshell", part, { ...way, isFailing: start.isFailing }, isTested).map((end) => ({
          ...end,
          isFailing: end.isFailing || (way.pipefail && way.isFailing),
        })),
      );
    return parts.reduce<Way[]>((ways, part) => this.#merged(next(ways, part)), [{ ...start, isFailing: false }]);
  }

  /** Goes round until a round shows nothing new. A loop ends as its body last did, or well if that never ran. */
  #loop({ test, body, runsFirst }: Extract<Flow, { kind: "loop" }>, ways: Way[], isTested: boolean): Way[] {
    const left: Way[] = [];
    const round = (entering: Way[]): Way[] =>
      this.through(body, entering, isTested).flatMap((way) => {
        if (!way.jump || way.jump === "continue") return { ...way, jump: undefined };
        left.push(way.jump === "break" ? { ...way, jump: undefined } : way);
        return [];
      });
    const tested = (way: Way, isFailing: boolean): Way[] => {
      const [entering, leaving] = split(this.through(test, [way], true), "succeeded");
      left.push(...leaving.map((end) => (end.jump ? end : { ...end, isFailing })));
      return entering;
    };
    const printOf = (all: Way[]): string => all.map((way) => Object.values(way).join()).join();
    let again = round(runsFirst ? ways : ways.flatMap((way) => tested(way, false)));
    for (let before: Way[] = []; printOf(before) !== printOf(again); ) {
      before = again;
      again = this.#merged([...before, ...round(before.flatMap((way) => tested(way, way.isFailing)))]);
    }
    return left;
  }
}

const ANY_FATE: readonly Fate[] = ["succeeded", "failed", "unreached"];

const SUCCEEDED: readonly Fate[] = ["succeeded"];
const RAN: readonly Fate[] = ["succeeded", "failed"];

const isPlainRun = (flow: Flow): boolean => flow.kind === "run" && flow.always !== "failed";

/** The commands of `a && b && c`, or of one command alone. */
function runsOfChain(flow: Flow): Flow[] | undefined {
  if (flow.kind !== "chain") return isPlainRun(flow) ? [flow] : undefined;
  const isStraight = flow.links.every((link) => link.after === "succeeded" && isPlainRun(link.flow));
  return isStraight && isPlainRun(flow.first) ? [flow.first, ...flow.links.map((link) => link.flow)] : undefined;
}

/**
 * What has become of each command before `step`, whenever the script comes to that one. Most scripts have nothing but
 * `;` and `&&` up to there, and need no walk.
 */
export function fatesBefore(script: Script, step: number): (readonly Fate[])[] | undefined {
  const fates: (readonly Fate[])[] = [];
  for (const item of script.flow.kind === "list" ? script.flow.items : []) {
    const runs = runsOfChain(item);
    if (!runs) break;
    if (step < fates.length + runs.length) {
      while (fates.length < step) fates.push(SUCCEEDED);
      return fates;
    }
    if (runs.length > 1) break;
    fates.push(item.kind === "run" && item.always ? SUCCEEDED : RAN);
  }
  return fatesOf(script, { reached: [step] })?.slice(0, step);
}

/**
 * For each command, all that can have become of it: one fate is a proof, and several leave it unknown. Undefined if no
 * way through the script agrees with what is known.
 */
export function fatesOf({ commands, flow }: Script, known: Known): (readonly Fate[])[] | undefined {
  const walk = new Walk(known);
  let ways: Way[];
  try {
    ways = walk.through(flow, [START], false);
  } catch (error) {
    if (error instanceof TooComplex) return commands.map(() => ANY_FATE);
    throw error;
  }
  const agreeing = ways.filter(
    (way) => (known.status ?? statusOf(way)) === statusOf(way) && (way.reached & walk.required) === walk.required,
  );
  if (agreeing.length === 0) return undefined;
  return commands.map((_, step) => {
    const bit = bitOf(step);
    const allows = (way: Way, fate: Fate): boolean =>
      (fate === "unreached" ? ~way.reached & bit : way[fate] & bit) !== 0n;
    return ANY_FATE.filter((fate) => agreeing.some((way) => allows(way, fate)));
  });
}
