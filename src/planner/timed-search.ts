import {
  type Action,
  actionKey,
  type Condition,
  type FactCondition,
  guardsOf,
  type Instant,
  keysOf,
  leavesOf,
  specOf,
  type Value,
} from "../model";
import { actionCost, advanceDraft, allHold, beliefOf, cloneWorld, truthOf, type World } from "../world";
import { Clocks, type Due } from "./clocks";
import type { ForeseenTask } from "./foresight";
import { guessesFor, hintsIn } from "./guesses";
import { type IntendedStep, perform } from "./imagine";
import { transitionsOf } from "./machines";
import { isPlain, observedKeysOf, standaloneNeedsOf } from "./needs";
import { valueIs } from "./predicted-value";
import { barOf, type Problem, passesGate } from "./problem";
import { surpriseOf } from "./readings";
import { relevanceOf } from "./relevance";
import { BestFirst } from "./search/best-first";
import { Heap } from "./search/heap";
import { simplify } from "./search/simplify";
import { mayLapse } from "./timed";
import { sampleValues } from "./witness";

interface Node {
  world: World;
  parent: Node | undefined;
  /** Undefined for a wait. */
  step: IntendedStep | undefined;
  price: number;
  surprise: number;
  waitedMs: number;
}

/** Each node holds a world, so the limit on their number goes by the world's size. */
const MOST_FACTS_HELD = 400_000;
const MOST_NODES = 20_000;
/** Of the changes that one step may span, and of the ways that one look may turn out. */
const MOST_CHANGES_AHEAD = 8;
const MOST_FINDINGS = 64;
/** So that likelier readings count before shorter waits. */
const MS_PER_SURPRISE = 1e12;

/**
 * A* over real worlds, through the gate and the reducer, for when the clock rules out the plan that a task gave. The
 * task still gives the estimates. A step starts at once, at a change, or so that it or a delay of its ends at one.
 */
export class TimedSearch {
  plan: { steps: IntendedStep[]; price: number } | undefined;
  expanded = 0;
  #isFinished = false;
  #hasLeftOut = false;
  readonly #problem: Problem;
  readonly #task: ForeseenTask;
  readonly #actions: readonly Action[];
  readonly #runOnce: readonly Action[];
  readonly #clocks: Clocks;
  readonly #conditions: readonly Condition[];
  readonly #granted: ReadonlySet<number>;
  readonly #longestMs: number;
  readonly #open = new Heap<Node>();
  readonly #estimates = new Map<string, number>();
  /** By state: the most time in hand with which it has been expanded, and at what price. */
  readonly #seen = new Map<string, { slackMs: number; price: number }>();
  #room: number;

  constructor(problem: Problem, task: ForeseenTask) {
    const { project, world, goal, first, actions } = problem;
    const transitions = project.machines.flatMap(transitionsOf).map(({ skill }) => skill);
    const relevance = relevanceOf({ skills: [...actions.map(({ skill }) => skill), ...transitions], goal });
    const own = task.conditions.filter((condition) => condition !== undefined);
    this.#problem = problem;
    this.#task = task;
    this.#actions = actions.filter(({ skill }) => relevance.skills.has(skill));
    this.#runOnce = this.#actions.filter(({ skill }) => !skill.idempotent);
    // An action that only holds a machine back is not in the task, nor are its needs.
    const needs = this.#actions.flatMap((action) => standaloneNeedsOf(project, world, action));
    this.#clocks = new Clocks(project, [...goal, ...needs], relevance.keys);
    this.#conditions = [...own, ...needs, ...this.#clocks.machines.flatMap((machine) => guardsOf(machine).flat())];
    this.#longestMs = this.#actions.reduce((most, { skill }) => Math.max(most, skill.durationMs), 0);
    this.#granted = new Set(task.gap?.atoms);
    this.#room = Math.min(MOST_NODES, MOST_FACTS_HELD / (world.facts.size + 1));
    const start = this.#clocks.draftOf(world);
    const root: Node = { world: start, parent: undefined, step: undefined, price: 0, surprise: 0, waitedMs: 0 };
    if (first) this.#act(root, first, start);
    else this.#add(root);
  }

  /** Whether it has tried all that could make a difference, so that its plan is the cheapest, or there is none. */
  get isExhaustive(): boolean {
    return !this.#hasLeftOut && !this.#clocks.hasGuessed && !this.#task.gap;
  }

  /** True once it has ended. */
  advance(nodes: number): boolean {
    for (let left = nodes; left > 0 && !this.#isFinished; left--) {
      const node = this.#open.pop();
      if (node && allHold(this.#problem.project, node.world, this.#problem.goal)) this.#keep(node);
      else if (node) this.#expand(node);
      this.#isFinished = !node || this.plan !== undefined;
    }
    return this.#isFinished;
  }

  #keep(end: Node): void {
    const steps: IntendedStep[] = [];
    let next: { step: IntendedStep; waitedMs: number } | undefined;
    for (let node: Node | undefined = end; node; node = node.parent) {
      if (!node.step && node.parent) continue;
      if (next) steps.push({ ...next.step, waitMs: next.waitedMs - node.waitedMs });
      next = node.step && { step: node.step, waitedMs: node.waitedMs };
    }
    this.plan = { steps: steps.reverse(), price: end.price };
  }

  /** A lower bound on what is left to pay. What the task does not follow, such as a lapse, is granted. */
  #estimate(world: World): number {
    const { project } = this.#problem;
    const initial = this.#task.conditions.flatMap((condition, atom) => {
      if (!condition || this.#granted.has(atom)) return atom;
      if (!isPlain(condition)) return [];
      const hasLapsed = (): boolean => ["stale", "uncertain"].includes(beliefOf(project, world, condition.key).status);
      return truthOf(project, world, condition) === "true" || hasLapsed() ? atom : [];
    });
    const identity = initial.join();
    let estimate = this.#estimates.get(identity);
    if (estimate === undefined) {
      const search = new BestFirst(simplify({ ...this.#task, initial }), 1);
      estimate = search.estimate(search.root) === "dead-end" ? Number.POSITIVE_INFINITY : search.root.h;
      this.#estimates.set(identity, estimate);
    }
    return estimate;
  }

  #add(node: Node): void {
    const estimate = this.#estimate(node.world);
    if (!Number.isFinite(estimate)) return;
    if (this.#room-- <= 0) this.#hasLeftOut = true;
    else
      this.#open.push(
        node,
        Number((node.price + estimate).toPrecision(12)),
        node.surprise * MS_PER_SURPRISE + node.waitedMs,
      );
  }

  #expand(node: Node): void {
    const { project } = this.#problem;
    const { world, price } = node;
    const due = this.#clocks.dueIn(world);
    const ready = new Set(this.#actions.filter((action) => passesGate(project, world, action)));
    const usedUp = this.#runOnce.filter((action) => barOf(project, world, action) !== undefined).map(actionKey);
    const identity = `${usedUp.join()} ${this.#clocks.identityOf(world, due)}`;
    const slackMs = (due[0]?.at ?? world.clock) - world.clock;
    const seen = this.#seen.get(identity);
    if (seen && seen.slackMs >= slackMs && seen.price <= price) return;
    this.#seen.set(identity, { slackMs, price });
    this.expanded++;
    const changes = this.#changesAfter(node, due);
    for (const action of ready) {
      const after = this.#act(node, action, world);
      for (const at of this.#laterStarts(world, due, changes, action, after)) {
        const later = cloneWorld(world);
        advanceDraft(project, later, at);
        this.#act(node, action, later);
      }
    }
  }

  /** Adds the wait for the next change. Returns when that comes, and those that a step begun before it could span. */
  #changesAfter(node: Node, due: readonly Due[]): Instant[] {
    const later = cloneWorld(node.world);
    if (!this.#clocks.passToNextChange(later, due)) return [];
    const waitedMs = node.waitedMs + later.clock - node.world.clock;
    this.#add({ ...node, world: later, parent: node, step: undefined, waitedMs });
    const changes = [later.clock];
    const draft = cloneWorld(later);
    while (this.#clocks.passToNextChange(draft) && draft.clock - this.#longestMs < later.clock) {
      if (changes.push(draft.clock) < MOST_CHANGES_AHEAD) continue;
      this.#hasLeftOut = true;
      break;
    }
    return changes;
  }

  /** The moments before the next change at which starting an action differs from starting it now. */
  #laterStarts(
    world: World,
    due: readonly Due[],
    changes: readonly Instant[],
    { skill }: Action,
    outcomes: readonly World[],
  ): Set<Instant> {
    const [next] = changes;
    if (next === undefined) return new Set();
    const starts = changes.map((at) => at - skill.durationMs);
    for (const after of outcomes) {
      const isOld = ({ clock, at }: Due): boolean => due.some((old) => old.clock === clock && old.at === at);
      const running = this.#clocks.dueIn(after);
      for (const started of running.filter((each) => !isOld(each))) {
        // Two clocks can be set against each other in endless ways. The new one is tried with the old, and just after.
        for (const old of running.filter(isOld)) {
          starts.push(world.clock + old.at - started.at, world.clock + old.at - started.at + 1);
          this.#hasLeftOut = true;
        }
      }
    }
    return new Set(starts.filter((at) => at > world.clock && at < next));
  }

  /** What a look that ends at some time may find of a fact. One that has lapsed within the plan is found as it was. */
  #findingsOf(world: World, key: string, at: Instant): readonly Value[] {
    const { project, world: start, hopesAgain } = this.#problem;
    const { value } = beliefOf(project, world, key, at);
    const wasKnown =
      beliefOf(project, start, key).status === "known" ||
      world.facts.get(key)?.reports.some(({ seq }) => seq > start.position);
    if (value !== undefined && wasKnown && !hopesAgain && mayLapse(this.#problem, key)) return [value];
    const about = leavesOf(this.#conditions).filter((leaf) => keysOf([leaf]).includes(key));
    if (about.every(isPlain)) return about.length > 0 ? sampleValues(specOf(project, key), about) : [];
    return guessesFor(
      project,
      world,
      key,
      about.flatMap((leaf) => hintsIn(project, world, leaf)),
    );
  }

  /** Adds a node for each way that an action may turn out, and returns their worlds. */
  #act(parent: Node, action: Action, world: World): World[] {
    const { project, priceOf, hopesAgain, first } = this.#problem;
    const cost = actionCost(project, world, action);
    if (cost === undefined) this.#hasLeftOut = true;
    const endsAt = world.clock + action.skill.durationMs;
    let ways: FactCondition[][] = [[]];
    for (const key of observedKeysOf(action.skill)) {
      const found = this.#findingsOf(world, key, endsAt).map((value) => valueIs(key, value, specOf(project, key)));
      ways = ways.flatMap((way) => [way, ...found.map((finding) => [...way, finding])]);
      this.#hasLeftOut ||= ways.length > MOST_FINDINGS;
      ways = ways.slice(-MOST_FINDINGS);
    }
    return ways.flatMap((assumes) => {
      const step = { action, assumes, refreshes: [], outwaits: hopesAgain };
      const after = cloneWorld(world);
      perform(project, after, step);
      if (!allHold(project, after, assumes)) return [];
      const isForced = action === first && !parent.parent;
      this.#add({
        world: after,
        parent,
        step,
        price: parent.price + (isForced ? 0 : priceOf(action, cost)),
        surprise: parent.surprise + surpriseOf(project, world, assumes),
        waitedMs: parent.waitedMs + world.clock - parent.world.clock,
      });
      return after;
    });
  }
}
