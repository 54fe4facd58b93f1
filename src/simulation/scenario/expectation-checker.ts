import {
  type Condition,
  costOf,
  type Expectation,
  formatAction,
  type Instant,
  type Scenario,
  type WorldEvent,
} from "../../model";
import { actionCost, beliefOf, findAction, isAction } from "../../world";
import type { Environment } from "./environment";
import type { Counterexample, PlacedFailure } from "./failure";
import { tidy } from "./hidden-changes";

type Claim = Extract<Expectation, { conditions: unknown }>;

/** Watches a run, and notes the first event that breaks each expectation. */
export class ExpectationChecker {
  readonly failures: PlacedFailure[] = [];
  cost = 0;
  readonly #environment: Environment;
  /** Those that are not decided yet. */
  readonly #open: Set<Expectation>;
  /** For a claim about one time: null while it is true, then the event that ended that. */
  readonly #lostAt = new Map<Claim, number | null>();
  readonly #succeeded = new Set<string>();
  /** Whether a goal that the script sets at the very start is yet to replace the project's. */
  #awaitsGoal: boolean;
  #seen = 0;

  constructor(environment: Environment, { expectations, events }: Scenario) {
    this.#environment = environment;
    const isWatched = (rule: Expectation): boolean =>
      rule.kind === "goal" ? !rule.isReached : rule.kind !== "success-rate";
    this.#open = new Set(expectations.filter(isWatched));
    this.#seen = environment.events.length;
    this.#awaitsGoal = events.some((event) => event.type === "goal" && event.at === 0 && (event.op ?? "set") === "set");
  }

  /** When open claims fall due. The run goes on until the last, even with the agent at rest. */
  get dueTimes(): Instant[] {
    return [...this.#open].flatMap((expectation) => this.#dueAt(expectation) ?? []);
  }

  /** Whether an expiry could decide something. */
  get watchesBelief(): boolean {
    for (const expectation of this.#open) if ("of" in expectation && expectation.of === "belief") return true;
    return false;
  }

  /** Checks the open expectations. Call it after anything has changed. */
  look(): void {
    const environment = this.#environment;
    while (this.#seen < environment.events.length)
      this.#hear(environment.events[this.#seen++] as WorldEvent, this.#seen);
    for (const claim of this.#open) {
      if (claim.kind === "goal" && !this.#awaitsGoal) this.#forbidGoal(claim);
      if (!("conditions" in claim)) continue;
      const holds = environment.allHold(claim.conditions, claim.of);
      if (claim.kind === "eventually") {
        if (holds) this.#open.delete(claim);
      } else if (claim.kind === "at") {
        if (holds) this.#lostAt.set(claim, null);
        else if (this.#lostAt.get(claim) === null) this.#lostAt.set(claim, this.#culprit(claim));
      } else if (holds === (claim.kind === "never")) this.#break(claim, this.#culprit(claim), this.#found(claim));
    }
  }

  /** Decides the timed expectations that are due. Call it when nothing more will happen at this moment. */
  decideDue(): void {
    for (const claim of this.#open) {
      if (!("conditions" in claim) || (this.#dueAt(claim) ?? Number.POSITIVE_INFINITY) > this.#environment.now)
        continue;
      if (this.#environment.allHold(claim.conditions, claim.of)) this.#open.delete(claim);
      else this.#break(claim, this.#lostAt.get(claim) ?? this.#environment.mark(), this.#found(claim));
    }
  }

  /** Breaks the expectations that are still waiting when the run ends. */
  close(): void {
    this.decideDue();
    for (const claim of this.#open) {
      if (claim.kind === "at") this.#break(claim, this.#environment.mark(), { kind: "stopped-early" });
      if (claim.kind === "eventually") this.#break(claim, this.#environment.mark(), this.#found(claim, "facts-at-end"));
    }
  }

  /** Checks that the goal is not reached: the one that the agent was given, whatever has been pushed on top of it. */
  #forbidGoal(expectation: Expectation): void {
    const { project, world } = this.#environment;
    const given = world.goals.filter(({ trigger }) => trigger === undefined);
    const stack = given.map(({ conditions }) => conditions);
    const conditions = (given[0] && !given[0].caller ? stack : [project.goal, ...stack]).find(
      ({ length }) => length > 0,
    );
    if (!conditions || !this.#environment.allHold(conditions, "truth")) return;
    const seq = this.#culprit({ kind: "never", of: "truth", conditions, line: expectation.line });
    this.#break(expectation, seq, { kind: "goal", conditions });
  }

  #dueAt(expectation: Expectation): Instant | undefined {
    const ms =
      expectation.kind === "at"
        ? expectation.atMs
        : expectation.kind === "eventually"
          ? expectation.withinMs
          : undefined;
    return ms === undefined ? undefined : this.#environment.world.startedAt + ms;
  }

  #hear(event: WorldEvent, seq: number): void {
    if (event.type === "goal") this.#awaitsGoal = false;
    if (event.type === "skill" && event.result === "success") this.#succeeded.add(event.skill);
    const { project, world } = this.#environment;
    const action = event.type === "start" ? findAction(project, event) : undefined;
    if (!action || !isAction(action)) return;
    const { skill } = action;
    this.cost = tidy(this.cost + (actionCost(project, world, action) ?? costOf(skill)));
    for (const rule of this.#open) {
      if (rule.kind === "cost" && this.cost > rule.most)
        this.#break(rule, seq, { kind: "cost", skill: formatAction(action), cost: this.cost });
      if (rule.kind === "order" && rule.second === skill.name && !this.#succeeded.has(rule.first)) {
        this.#break(rule, seq, rule);
      }
    }
  }

  #atFault({ kind, conditions, of }: Claim): readonly Condition[] {
    return kind === "never" ? conditions : conditions.filter((condition) => !this.#environment.holds(condition, of));
  }

  #found(claim: Claim, kind: "facts" | "facts-at-end" = "facts"): Counterexample {
    return { kind, facts: this.#environment.factsRead(this.#atFault(claim), claim.of) };
  }

  /** The event that has just written one of the facts at fault, or else this moment, when time alone did it. */
  #culprit(claim: Claim): number {
    const { writtenBy, events, project, world, now } = this.#environment;
    const keys = this.#environment.keysRead(this.#atFault(claim), claim.of);
    const writer = Math.max(0, ...keys.map((key) => writtenBy[claim.of].get(key) ?? writtenBy.belief.get(key) ?? 0));
    const hasExpired = claim.of === "belief" && keys.some((key) => beliefOf(project, world, key).status === "stale");
    return !hasExpired && events[writer - 1]?.at === now ? writer : this.#environment.mark();
  }

  #break(expectation: Expectation, seq: number, found: Counterexample): void {
    const { now, world } = this.#environment;
    this.#open.delete(expectation);
    const failure = { kind: "expectation", expectation, afterMs: now - world.startedAt, found } as const;
    this.failures.push({ failure, seq, line: expectation.line });
  }
}
