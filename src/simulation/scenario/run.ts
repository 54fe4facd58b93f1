import { createActor, waitFor } from "xstate";
import {
  type Action,
  actionKey,
  type Breach,
  formatCondition,
  type Instant,
  LIMITS,
  namedAction,
  type Project,
  projectForLog,
  type Scenario,
  type ScenarioEvent,
  type SkillEvent,
  stepOf,
  type WorldEvent,
} from "../../model";
import { findAction, goalOf, isAction, nextExpiry } from "../../world";
import type { Decision } from "../deliberation";
import type { ExecutionResult } from "../execution";
import type { Job, LoopHost } from "../host";
import { agentLoop } from "../loop";
import { describeEnding, describeFailure, listConditions } from "../wording";
import { beliefSignature } from "./belief-signature";
import { decisionsOf } from "./decisions";
import { Environment } from "./environment";
import { ExpectationChecker } from "./expectation-checker";
import type { RunLimit, SkillFailure } from "./failure";
import { startHiddenChanges } from "./hidden-changes";
import { endingOf, judgeEnding, type RunOutcome } from "./judgement";
import { Patience } from "./patience";
import { startSensors } from "./sensors";
import { type Attempt, behaviourOf, simulatedExecutor } from "./simulated-executor";

/** Every run starts at the same time, so that a seed fixes the whole log. */
export const RUN_START: Instant = Date.UTC(2026, 0, 1, 12);

export interface ScenarioRun {
  seed: number;
  /** From the `scenario` event to the `verdict`. */
  events: WorldEvent[];
  /** Earliest first. The run passed if there are none. */
  breaches: Breach[];
  cost: number;
  /** Until the goal was reached, or else until the run ended. */
  tookMs: number;
  /** Those that were started. */
  skills: string[];
}

class Simulation implements LoopHost {
  readonly #scenario: Scenario;
  readonly #environment: Environment;
  readonly #decisions: ReturnType<typeof decisionsOf>;
  readonly #checker: ExpectationChecker;
  readonly #patience: Patience;
  readonly #reactions: (() => void)[];
  readonly #attempt: (action: Action) => Attempt;
  readonly #failuresInARow = new Map<string, number>();
  readonly #finalFailures = new Map<string, SkillFailure & { seq: number }>();
  readonly #started = new Set<string>();
  #failure: SkillFailure | undefined;
  #steps = 0;
  /** The goal that the agent has given up, while timed expectations keep the run going. */
  #abandoned: string | undefined;
  #reached: { seq: number; at: Instant } | undefined;

  constructor(project: Project, scenario: Scenario, seed: number) {
    const { name, lifetimes, goal } = scenario;
    const opening: ScenarioEvent = { at: RUN_START, type: "scenario", name, seed };
    if (Object.keys(lifetimes).length > 0) opening.lifetimes = lifetimes;
    const environment = new Environment(projectForLog(project, opening), RUN_START);
    environment.append(opening);
    if (goal) environment.append({ at: RUN_START, type: "goal", conditions: goal.map(formatCondition) });
    this.#scenario = scenario;
    this.#environment = environment;
    this.#decisions = decisionsOf(project);
    this.#reactions = startHiddenChanges(environment, scenario, seed);
    this.#attempt = simulatedExecutor(environment, scenario, seed, startSensors(environment, scenario.sensors, seed));
    this.#checker = new ExpectationChecker(environment, scenario);
    this.#patience = new Patience(environment.project, RUN_START);
    for (const event of scenario.events) {
      environment.schedule(RUN_START + event.at, "arrival", () =>
        environment.append({ ...event, at: environment.now }),
      );
    }
  }

  situation(): ReturnType<LoopHost["situation"]> {
    return { project: this.#environment.project, world: this.#environment.snapshot() };
  }

  settings(): ReturnType<LoopHost["settings"]> {
    const maxIterations = this.#limit() === undefined ? Number.POSITIVE_INFINITY : 0;
    return { stopsOnFailure: false, maxIterations, breakpoints: { skills: [], facts: [], replan: false } };
  }

  async decide(): Promise<Decision> {
    const { project, world } = this.situation();
    const decision = this.#decisions.decide(project, world, this.#scenario);
    if (decision.basis === "goal-reached") return decision;
    const isStuck = this.#patience.isStuck(world, decision);
    const hasGivenUp =
      this.#abandoned === listConditions(decision.goal) || (isStuck && world.clock >= this.#givesUpAt());
    return hasGivenUp ? { ...decision, skill: undefined, waitMs: 0, basis: "nothing" } : decision;
  }

  async append(make: Parameters<LoopHost["append"]>[0]): Promise<void> {
    for (const event of make(this.#environment.world)) {
      this.#environment.append(event);
      if (event.type === "skill") this.#retryOrNot(event);
    }
    this.#settle();
  }

  async execute({ skill, args }: Job): Promise<ExecutionResult | undefined> {
    this.#started.add(skill.name);
    const { tookMs, failure, finish } = this.#attempt(stepOf(skill, args));
    const endsAt = this.#environment.now + tookMs;
    this.#passTo(endsAt);
    if (this.#environment.now < endsAt) return undefined;
    this.#steps++;
    this.#failure = failure;
    this.#patience.spend(endsAt - tookMs, endsAt, failure === undefined);
    return finish();
  }

  async wait(ms: number): Promise<void> {
    const environment = this.#environment;
    const until = environment.now + ms;
    const signature = beliefSignature(environment, false);
    do this.#passTo(Math.min(until, environment.nextDueAt, this.#nextChangeAt()));
    while (environment.now < until && !this.#limit() && beliefSignature(environment, false) === signature);
    // A wait that the plan foresaw is progress.
    this.#patience.stuckSince = environment.now;
  }

  async pace(): Promise<void> {
    this.#passTo(this.#environment.now);
  }

  async play(seed: number): Promise<ScenarioRun> {
    const environment = this.#environment;
    const loop = createActor(agentLoop, { input: this }).start();
    this.#settle();
    let isAtWork: boolean;
    do {
      this.#passTo(environment.now);
      const steps = this.#steps;
      loop.send({ type: "go", stride: "run" });
      const { stop } = (await waitFor(loop, (snapshot) => snapshot.matches("resting"))).context;
      if (stop?.reason === "error") throw stop.error;
      isAtWork = (stop?.reason === "user_aborted" || stop?.reason === "max_iterations") && !this.#patience.isWaiting;
      if (stop?.reason !== "goal_reached") this.#reached = undefined;
      else if (!this.#reached || this.#steps > steps) this.#reached = { seq: environment.mark(), at: environment.now };
    } while (this.#waitForNews());
    loop.stop();
    return this.#conclude(seed, isAtWork);
  }

  #conclude(seed: number, isAtWork: boolean): ScenarioRun {
    const environment = this.#environment;
    const isScriptLeft = environment.now < (this.#reached ? this.#scriptEnd() : this.#lastTimedAt());
    const isExhausted = environment.isOverfull || (!this.#reached && this.#steps >= LIMITS.runSteps);
    const isCutShort = isAtWork || isScriptLeft || isExhausted;
    const limit = this.#reached && !isCutShort ? undefined : this.#limit();
    const outcome: RunOutcome = { reachedSeq: this.#reached?.seq, limit, isCutShort, failures: this.#finalFailures };
    const missed = judgeEnding(environment, this.#scenario, outcome);
    this.#checker.close();
    const breaches = [...missed, ...this.#checker.failures]
      .sort((a, b) => a.seq - b.seq)
      .map(({ failure, seq, line }) => ({ ...describeFailure(failure), seq, line }));
    environment.append({
      at: environment.now,
      type: "verdict",
      ending: describeEnding(endingOf(environment, outcome)),
      breaches,
    });
    const tookMs = (this.#reached?.at ?? environment.now) - RUN_START;
    return { seed, events: environment.events, breaches, cost: this.#checker.cost, tookMs, skills: [...this.#started] };
  }

  #limit(): RunLimit | undefined {
    const { limitMs } = this.#scenario;
    if (this.#environment.isOverfull) return { unit: "events", most: LIMITS.runEvents };
    if (this.#steps >= LIMITS.runSteps) return { unit: "steps", most: LIMITS.runSteps };
    return this.#environment.now >= RUN_START + limitMs ? { unit: "ms", most: limitMs } : undefined;
  }

  #retryOrNot(event: SkillEvent): void {
    const environment = this.#environment;
    const action = findAction(environment.project, event);
    if (!isAction(action)) return;
    const key = actionKey(action);
    const failures = this.#failure ? (this.#failuresInARow.get(key) ?? 0) + 1 : 0;
    this.#failuresInARow.set(key, failures);
    if (!this.#failure) return;
    const retries = behaviourOf(this.#scenario, action).retries ?? this.#scenario.retries;
    if (failures <= retries)
      environment.append({ at: environment.now, type: "unblock", ...namedAction(action), source: "retry" });
    else this.#finalFailures.set(key, { ...this.#failure, seq: environment.events.length });
  }

  #settle(): void {
    for (const react of this.#reactions) react();
    this.#checker.look();
  }

  /** The next moment at which time alone changes the agent's world. */
  #nextChangeAt(): Instant {
    const { world } = this.#environment;
    return Math.min(world.quietUntil, nextExpiry(world)?.at ?? Number.POSITIVE_INFINITY);
  }

  /** Does all that is due up to `time`, unless a limit comes first. */
  #passTo(time: Instant): void {
    const environment = this.#environment;
    const until = Math.min(time, RUN_START + this.#scenario.limitMs);
    while ((environment.now < until || environment.nextDueAt <= until) && !environment.isOverfull) {
      if (environment.nextDueAt > environment.now) this.#checker.decideDue();
      const changesAt = this.#checker.watchesBelief ? this.#nextChangeAt() : environment.world.quietUntil;
      environment.stepTowards(Math.min(until, changesAt, ...this.#checker.dueTimes));
      this.#settle();
    }
  }

  #scriptEnd(): Instant {
    return RUN_START + this.#scenario.events.reduce((last, { at }) => Math.max(last, at), 0);
  }

  /** The time of the last scripted event or timed change. */
  #lastTimedAt(): Instant {
    const { changes } = this.#scenario;
    const lastChangeMs = changes.reduce((last, change) => Math.max(last, "atMs" in change ? change.atMs : 0), 0);
    return Math.max(this.#scriptEnd(), RUN_START + lastChangeMs);
  }

  #givesUpAt(): Instant {
    return Math.max(this.#lastTimedAt(), this.#patience.stuckSince) + this.#scenario.patienceMs;
  }

  /** False when the run is over. */
  #waitForNews(): boolean {
    const environment = this.#environment;
    const restsUntil = this.#reached ? this.#scriptEnd() : this.#givesUpAt();
    const signature = beliefSignature(this.#environment, this.#reached !== undefined);
    const goal = goalOf(environment.project, environment.world);
    const isContent = this.#reached !== undefined || goal.length === 0;
    for (;;) {
      const until = Math.max(restsUntil, ...this.#checker.dueTimes);
      if (environment.now >= until || this.#limit() !== undefined) return false;
      const isPatient = environment.now < restsUntil;
      if (!isPatient && !isContent) this.#abandoned = listConditions(goal);
      this.#passTo(Math.min(isPatient ? restsUntil : until, environment.nextDueAt, this.#nextChangeAt()));
      if (beliefSignature(this.#environment, this.#reached !== undefined) === signature) continue;
      // An agent that lacked nothing was not stuck while it rested.
      if (isContent && goalOf(environment.project, environment.world).length > 0)
        this.#patience.stuckSince = environment.now;
      return true;
    }
  }
}

/** One run of a scenario through the agent loop. The same project, scenario and seed always give the same log. */
export const runScenario = (project: Project, scenario: Scenario, seed: number): Promise<ScenarioRun> =>
  new Simulation(project, scenario, seed).play(seed);
