import type { ScenarioItem } from "../../formats";
import {
  actionKey,
  actionOfKey,
  costOf,
  doneKey,
  formatDuration,
  formatEffect,
  type Instant,
  isBuiltInKey,
  isOpenEnded,
  type Project,
  type ReportEvent,
  type SkillEvent,
  specOf,
  type Value,
  type WorldEvent,
  writeOf,
} from "../../model";
import { bindAction, needsOutput } from "../../planner";
import {
  actionCost,
  beliefOf,
  findAction,
  initialWorld,
  isAction,
  loggedActionKey,
  reduceDraft,
  type World,
} from "../../world";

const SCRIPTED = ["observe", "infer", "retract", "signal", "goal", "critique", "skill", "restore"];

/** What a person did in a session, apart from what its agent did, as the parts of a scenario. */
export class SessionScript {
  readonly truth = new Map<string, Value>();
  readonly changes: ScenarioItem[] = [];
  readonly events: ScenarioItem[] = [];
  /** The runs of skills that started and ended. */
  readonly steps: SkillEvent[] = [];
  readonly unblocks = new Map<string, number>();
  /** Of all those steps. */
  cost = 0;
  readonly world: World;
  /** When the last scripted event is sent. */
  lastEventMs = 0;
  /** The time of the last event. */
  endMs = 0;
  readonly #project: Project;
  readonly #known = new Map<string, Value | undefined>();
  /** By `actionKey`: what each cost when it last started. */
  readonly #costs = new Map<string, number>();
  #lastResult = { ms: -1, skill: "", keys: [] as string[] };

  /** With `skipsPauses`, time passes only while a skill runs, as it does for an agent that never waits for a person. */
  constructor(project: Project, log: readonly WorldEvent[], startedAt: Instant, skipsPauses: boolean) {
    this.#project = project;
    const world = initialWorld(project, startedAt);
    this.world = world;
    for (const key of world.facts.keys()) this.#known.set(key, beliefOf(project, world, key).value);
    for (const [index, event] of log.entries()) {
      const [before, running] = [world.clock, new Set(world.running.keys())];
      const action = event.type === "start" ? findAction(project, event) : undefined;
      if (action && isAction(action))
        this.#costs.set(actionKey(action), actionCost(project, world, action) ?? costOf(action.skill));
      reduceDraft(project, world, log, undefined, index, index + 1);
      if (!skipsPauses || running.size > 0) this.endMs += Math.round(world.clock - before);
      this.#hear(event, running);
    }
  }

  #hear(event: WorldEvent, running: ReadonlySet<string>): void {
    const project = this.#project;
    const isRunning = (key: string): boolean => actionOfKey(project, key)?.skill.name === event.source;
    if (event.type === "unblock") this.unblocks.set(event.skill, (this.unblocks.get(event.skill) ?? 0) + 1);
    else if (event.type === "skill" && running.has(loggedActionKey(project, event))) this.#endStep(event);
    else if (event.type === "observe" && [...running].some(isRunning)) this.#read(event);
    else if (SCRIPTED.includes(event.type)) this.#send(event);
  }

  #endStep(event: SkillEvent): void {
    const skill = this.#project.skills.get(event.skill);
    const { postconditions = [], observes = [], lets } = skill ? bindAction(skill, event.args).skill : {};
    const effects = event.result === "success" ? postconditions : [];
    for (const effect of effects) {
      const { key } = effect;
      const write = writeOf(effect, specOf(this.#project, key));
      const { value } = beliefOf(this.#project, this.world, key);
      if (write.kind === "set") this.#known.set(key, write.value);
      else if (!isOpenEnded(effect) || value === undefined) continue;
      else if (needsOutput(effect, lets)) this.#makeTrue(key, value, this.endMs);
      else this.#known.set(key, value);
    }
    this.steps.push(event);
    this.cost += this.#costs.get(loggedActionKey(this.#project, event)) ?? 0;
    if (event.result !== "success") return;
    this.#lastResult = { ms: this.endMs, skill: event.skill, keys: [...effects.map(({ key }) => key), ...observes] };
  }

  #read({ key, value = true }: ReportEvent): void {
    if (typeof value !== "object") this.#makeTrue(key, value, this.endMs);
    else if (specOf(this.#project, key).type === "record") this.#makeTrue(key, JSON.stringify(value), this.endMs);
  }

  /**
   * In a run, what arrives as a skill ends comes before its result, which would overwrite it, and what arrives later
   * finds the next skill started. A goal that is already met keeps the agent waiting for a millisecond in between.
   */
  #holdFor(key: string): void {
    const { ms, skill, keys } = this.#lastResult;
    if (ms !== this.endMs || !keys.includes(key)) return;
    this.endMs++;
    this.events.push(
      { at: formatDuration(ms), type: "goal", op: "push", conditions: [doneKey(skill)], source: "pause" },
      { at: formatDuration(this.endMs), type: "goal", op: "pop", source: "pause" },
    );
  }

  #send(event: WorldEvent): void {
    const { at: _at, id: _id, raw: _raw, ...fields } = event;
    if ("key" in event) this.#holdFor(event.key);
    const ms = this.endMs;
    this.events.push({ at: formatDuration(ms), ...JSON.parse(JSON.stringify(fields)) });
    this.lastEventMs = ms;
    const setsMany = event.type === "skill" || event.type === "restore";
    // The truth follows the belief and not the report, which may have been refused or outvoted.
    for (const key of "key" in event ? [event.key] : setsMany ? this.world.facts.keys() : []) {
      const { value } = beliefOf(this.#project, this.world, key);
      if (value !== undefined) this.#makeTrue(key, value, ms);
    }
  }

  #makeTrue(key: string, value: Value, ms: number): void {
    const { kind } = specOf(this.#project, key);
    if (isBuiltInKey(key) || kind === "machine" || kind === "scratch" || this.#known.get(key) === value) return;
    if (ms === 0 || (kind === "declared" && !this.#known.has(key))) this.truth.set(key, value);
    else this.changes.push({ at: formatDuration(ms), set: [formatEffect({ key, op: "set", value })] });
    this.#known.set(key, value);
  }

  /** A failure cannot be scripted, so each skill fails as often as it did, and is retried as often as it was unblocked. */
  conduct(): Record<string, ScenarioItem> {
    const failing = new Set(this.steps.flatMap(({ skill, result }) => (result === "failed" ? skill : [])));
    return Object.fromEntries(
      [...failing].map((name) => {
        const tries = this.steps.filter(({ skill }) => skill === name);
        const percent = Math.round((100 * tries.filter(({ result }) => result === "failed").length) / tries.length);
        return [name, { failure_rate: `${percent}%`, retries: this.unblocks.get(name) ?? 0 }];
      }),
    );
  }
}
