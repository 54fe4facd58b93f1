import {
  type Action,
  admitLiteral,
  type Condition,
  type Effect,
  type Instant,
  isRule,
  isWarning,
  LIMITS,
  type Project,
  satisfies,
  specOf,
  type Value,
  valueAfter,
  type WorldEvent,
} from "../../model";
import { Heap, needsOutput } from "../../planner";
import {
  advanceDraft,
  beliefOf,
  cloneWorld,
  initialWorld,
  judge,
  reduceDraft,
  resolveEffects,
  Scope,
  SupposedScope,
  truthOf,
  type World,
} from "../../world";
import type { FactState } from "./failure";
import { hiddenValue, isAgentsOwn } from "./mistakes";

type Viewpoint = "truth" | "belief";

/** Of what is due at one moment, the world changes first, then it is read, then the agent hears. */
const TURNS = { change: 0, reading: 1, arrival: 2 } as const;

/** Where one run takes place: the log, the agent's world that follows from it, the hidden world, and what is due. */
export class Environment {
  readonly project: Project;
  readonly events: WorldEvent[] = [];
  /** The agent's. It is changed in place. */
  readonly world: World;
  /** For each viewpoint and key, the event that last wrote it. */
  readonly writtenBy = { truth: new Map<string, number>(), belief: new Map<string, number>() };
  readonly #truth = new Map<string, Value>();
  readonly #agenda = new Heap<() => void>();
  readonly #listener = { wrote: (key: string, seq: number): unknown => this.writtenBy.belief.set(key, seq) };
  #scheduled = 0;
  #loggedAt: Instant;
  #snapshot: World | undefined;

  constructor(project: Project, startedAt: Instant) {
    this.project = project;
    this.world = initialWorld(project, startedAt);
    this.#loggedAt = startedAt;
  }

  get now(): Instant {
    return this.world.clock;
  }

  get nextDueAt(): Instant {
    return this.#agenda.leastRank;
  }

  /** What is scheduled counts too, since changes that undo each other may log nothing. */
  get isOverfull(): boolean {
    return Math.max(this.events.length, this.#scheduled / 4) >= LIMITS.runEvents;
  }

  /** A copy of the agent's world that later events leave alone. */
  snapshot(): World {
    this.#snapshot ??= cloneWorld(this.world);
    return this.#snapshot;
  }

  append(event: WorldEvent): void {
    // A late report carries its own time, so the log needs to be told when it arrived.
    if (event.at < this.now) this.mark();
    this.events.push(event);
    reduceDraft(this.project, this.world, this.events, this.#listener, this.events.length - 1);
    this.#loggedAt = this.now;
    this.#snapshot = undefined;
  }

  /** The number of an event at this very moment: the last one, or a new tick. */
  mark(): number {
    if (this.#loggedAt < this.now) this.append({ at: this.now, type: "tick" });
    return this.events.length;
  }

  schedule(at: Instant, turn: keyof typeof TURNS, task: () => void): void {
    this.#agenda.push(task, at, TURNS[turn] * 2 ** 32 + this.#scheduled++);
  }

  /** Moves the clock to `time`, or to the next thing due if that is no later, and does that one thing. */
  stepTowards(time: Instant): void {
    const dueAt = this.nextDueAt;
    advanceDraft(this.project, this.world, Math.min(time, dueAt));
    this.#snapshot = undefined;
    if (dueAt <= time) this.#agenda.pop()?.();
  }

  trueValue(key: string): Value {
    if (isAgentsOwn(this.project, key)) return beliefOf(this.project, this.world, key).value ?? false;
    return this.#truth.get(key) ?? hiddenValue(this.project, key, undefined) ?? false;
  }

  setTruth(key: string, literal: Value): void {
    const value = admitLiteral(specOf(this.project, key), literal);
    if (value === undefined || isAgentsOwn(this.project, key) || this.#truth.get(key) === value) return;
    this.#truth.set(key, value);
    this.append({ at: this.now, type: "truth", key, value });
    this.writtenBy.truth.set(key, this.events.length);
  }

  #scope(of: Viewpoint, action?: Action): Scope {
    const { project, world } = this;
    if (of === "belief") return new Scope(project, world, action);
    return new SupposedScope(project, world, action, (key) => this.trueValue(key));
  }

  /** Forgetting is something that only the agent can do, and an effect that needs a skill's output only reads. */
  applyToTruth(effects: readonly Effect[], action?: Action): void {
    const changes = effects.filter((effect) => !needsOutput(effect, action?.skill.lets));
    for (const effect of resolveEffects(this.#scope("truth", action), changes)) {
      if (effect.op === "unknown" || effect.op === "forget") continue;
      const value = valueAfter(effect, specOf(this.project, effect.key), this.trueValue(effect.key));
      if (value !== undefined) this.setTruth(effect.key, value);
    }
  }

  /** A warning holds nothing up. */
  holds(condition: Condition, of: Viewpoint, action?: Action): boolean {
    if (action?.skill.lets || isRule(condition))
      return isWarning(condition) || judge(this.#scope(of, action), condition).truth === "true";
    if (of === "belief") return truthOf(this.project, this.world, condition) === "true";
    return satisfies(condition, this.trueValue(condition.key), specOf(this.project, condition.key));
  }

  allHold(conditions: readonly Condition[], of: Viewpoint): boolean {
    return conditions.every((condition) => this.holds(condition, of));
  }

  /** The facts that decide these conditions at this moment. */
  keysRead(conditions: readonly Condition[], of: Viewpoint, action?: Action): string[] {
    const scope = this.#scope(of, action);
    for (const condition of conditions) judge(scope, condition);
    return [...new Set(scope.read)];
  }

  factsRead(conditions: readonly Condition[], of: Viewpoint, action?: Action): FactState[] {
    return this.keysRead(conditions, of, action).map((key) =>
      of === "truth" ? { key, truth: this.trueValue(key) } : { key, belief: beliefOf(this.project, this.world, key) },
    );
  }
}
