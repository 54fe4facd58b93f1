import {
  type Condition,
  guardsOf,
  type Instant,
  keysOf,
  leavesOf,
  type Machine,
  matchesPattern,
  type Project,
  readsOfConditions,
} from "../model";
import { advanceDraft, beliefOf, cloneWorld, firstChange, pendingDelays, staleAt, truthOf, type World } from "../world";
import { machinesBehind } from "./machines";

/** A moment at which time alone may change something. `clock` names the machine, fact or rule. */
export interface Due {
  clock: string;
  at: Instant;
}

/** A rule on `now` is tried at distances that grow by this factor, from a second to about two years. */
const PROBES = { firstMs: 1000, growth: 33 / 32, lastMs: 2 ** 26 * 1000 };
/** Bounds a wait on machines that go round without ever repeating themselves. */
const MOST_CHANGES = 1000;

/** What time does to some conditions: the delays of the machines behind them, their facts' lapses, and rules on `now`. */
export class Clocks {
  readonly machines: readonly Machine[];
  /** Set once a moment has been found by trying, so that others may have been missed. */
  hasGuessed = false;
  readonly #project: Project;
  readonly #keys: readonly string[];
  readonly #rules: readonly Condition[];
  /** By rule and the beliefs that it reads: a stretch in which it does not change. */
  readonly #steady = new Map<string, { from: Instant; until: Instant }>();

  /** The conditions stand alone. `keys` are further keys and patterns that matter. */
  constructor(project: Project, conditions: readonly Condition[], keys: Iterable<string> = []) {
    const read = [...keysOf(conditions), ...keys];
    this.#project = project;
    this.machines = machinesBehind(project, read);
    const guards = this.machines.flatMap((machine) => guardsOf(machine).flat());
    this.#keys = [...new Set([...read, ...keysOf(guards), ...this.machines.map(({ name }) => name)])];
    this.#rules = leavesOf([...conditions, ...guards]).filter((leaf) => readsOfConditions([leaf]).variables.has("now"));
  }

  /** A copy in which only the machines that matter run. */
  draftOf(world: World): World {
    const machines = new Map([...world.machines].filter(([key]) => this.machines.some(({ name }) => name === key)));
    return cloneWorld({ ...world, machines, plan: undefined });
  }

  #keysIn(world: World): string[] {
    return this.#keys.flatMap((key) =>
      key.includes("*") ? [...world.facts.keys()].filter((held) => matchesPattern(key, held)).sort() : key,
    );
  }

  #lapsesOf(world: World, key: string): Instant[] {
    const record = world.facts.get(key);
    if (!record) return [];
    const expiries = record.reports
      .map((report) => Math.ceil(staleAt(record.spec, report)))
      .filter((at) => at > world.clock && Number.isFinite(at));
    if (record.spec.halfLifeMs === undefined || expiries.length === 0) return expiries;
    this.hasGuessed = true;
    const { status } = beliefOf(this.#project, world, key);
    const isAsBefore = (at: Instant): boolean => beliefOf(this.#project, world, key, at).status === status;
    return [firstChange(world.clock, Math.min(...expiries), isAsBefore)];
  }

  #changeOf(world: World, rule: Condition, index: number): Instant {
    const { clock } = world;
    const beliefs = this.#keysIn(world).map((key) => {
      const { value, expiresAt } = beliefOf(this.#project, world, key);
      return [value, expiresAt];
    });
    const identity = JSON.stringify([index, beliefs]);
    const known = this.#steady.get(identity);
    if (known && known.from <= clock && clock < known.until) return known.until;
    this.hasGuessed = true;
    const truth = truthOf(this.#project, world, rule);
    const isAsBefore = (at: Instant): boolean => truthOf(this.#project, world, rule, at) === truth;
    let [near, far] = [0, PROBES.firstMs];
    while (far <= PROBES.lastMs && isAsBefore(clock + far)) [near, far] = [far, Math.ceil(far * PROBES.growth)];
    const until = far <= PROBES.lastMs ? firstChange(clock + near, clock + far, isAsBefore) : Number.POSITIVE_INFINITY;
    this.#steady.set(identity, { from: clock, until });
    return until;
  }

  /** Soonest first. */
  dueIn(world: World): Due[] {
    const delays = this.machines.flatMap((machine) => {
      const run = world.machines.get(machine.name);
      return (run ? pendingDelays(machine, run) : []).map(({ path, delayMs, dueAt }) => ({
        clock: `${machine.name} ${path} ${delayMs}`,
        at: dueAt,
      }));
    });
    const lapses = this.#keysIn(world).flatMap((key) => this.#lapsesOf(world, key).map((at) => ({ clock: key, at })));
    const changes = this.#rules.map((rule, index) => ({
      clock: `rule ${index}`,
      at: this.#changeOf(world, rule, index),
    }));
    return [...delays, ...lapses, ...changes].filter(({ at }) => Number.isFinite(at)).sort((a, b) => a.at - b.at);
  }

  /** Equal for two worlds that differ, in what matters, only by how long it is until the first thing is due. */
  identityOf(world: World, due: readonly Due[]): string {
    const beliefs = this.#keysIn(world).map((key) => {
      const { status, value } = beliefOf(this.#project, world, key);
      return [key, status, value];
    });
    const truths = this.#rules.map((rule) => truthOf(this.#project, world, rule));
    return JSON.stringify([beliefs, truths, due.map(({ clock, at }) => [clock, at - (due[0]?.at ?? 0)])]);
  }

  /** Lets time pass in a draft until something is due or a machine moves. False if that never happens. */
  passToNextChange(draft: World, due: readonly Due[] = this.dueIn(draft)): boolean {
    const dueAt = due[0]?.at ?? Number.POSITIVE_INFINITY;
    const paths = (): string => [...draft.machines.values()].map(({ path }) => path).join("\n");
    const before = paths();
    // A machine notices a fade at the reducer's next look, which is not among the moments that are due.
    for (let looks = 0; draft.quietUntil < dueAt && looks < MOST_CHANGES; looks++) {
      advanceDraft(this.#project, draft, Math.ceil(draft.quietUntil));
      if (paths() !== before) return true;
    }
    if (due.length > 0) advanceDraft(this.#project, draft, dueAt);
    return due.length > 0;
  }

  /** The shortest wait after which `isReady` holds. Undefined if none is found. */
  waitUntil(world: World, isReady: (later: World) => boolean): number | undefined {
    const draft = this.draftOf(world);
    const seen = new Set<string>();
    while (!isReady(draft)) {
      const due = this.dueIn(draft);
      const identity = `${(due[0]?.at ?? 0) - draft.clock} ${this.identityOf(draft, due)}`;
      if (seen.has(identity) || seen.size >= MOST_CHANGES || !this.passToNextChange(draft, due)) return undefined;
      seen.add(identity);
    }
    return draft.clock - world.clock;
  }
}
