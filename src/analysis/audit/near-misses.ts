import {
  type Action,
  type Condition,
  type Effect,
  familyOf,
  type Instant,
  matchesPattern,
  type Project,
  ruleNameOf,
  type Skill,
  specOf,
  startingValuesOf,
  type Value,
} from "../../model";
import { type Belief, beliefOf, certainOf, isUnmet, judge, type Note, newestOf, Scope, type World } from "../../world";
import { chainOf, type Finding, type Provenance, type ShownFact, type SkillRun } from "./finding";
import type { Wording } from "./wording";

/** A call whose rule was unknown for want of a fact. */
interface Suspect {
  seq: number;
  skill: string;
  action: Omit<Action, "skill">;
  conditions: Condition[];
  now: Instant;
  /** The facts that the rule has read, as they were at the call. */
  seen: Map<string, Belief>;
  /** The first write of each missing fact since. Null where it changed the fact, and so hides what it was. */
  next: Map<string, { value: Value; run: SkillRun } | null>;
  hasSucceeded: boolean;
}

interface NearMissState {
  /** Oldest first. */
  suspects: Map<string, Suspect>;
  awaitedKeys: Set<string>;
  /** The facts that have been written more than once. */
  rewrittenKeys: Set<string>;
  found: Map<string, ShownFact[]>;
}

/** Each holds its call's arguments, so the oldest is let go. */
const MOST_SUSPECTS = 1000;
const FROM_RESULT = ["output", "text", "item"];

const idOf = (seq: number, skill: string | undefined, rule: string | undefined): string =>
  JSON.stringify([seq, skill, rule]);
const isMissing = ({ status }: Belief): boolean => status === "unknown" || status === "stale";

function readsResult(effect: Effect, { lets }: Skill): boolean {
  const isFromResult = (name: string): boolean => FROM_RESULT.includes(name) || (fromResult.get(name) ?? false);
  const fromResult = new Map<string, boolean>();
  for (const [name, { names }] of lets ?? [])
    fromResult.set(
      name,
      names.some((used) => isFromResult(used.name)),
    );
  if (effect.op === "compute") return effect.to.names.some(({ name }) => isFromResult(name));
  return effect.op === "copy" && effect.sign === undefined && isFromResult(effect.placeholder.split(".")[0] ?? "");
}

/** A scope at an earlier call, whose facts come from a function. */
class HindsightScope extends Scope {
  readonly #beliefOf: (key: string) => Belief;

  constructor(project: Project, world: World, suspect: Suspect, believed: (key: string) => Belief) {
    super(project, world, { ...suspect.action, skill: project.skills.get(suspect.skill) as Skill }, suspect.now);
    this.#beliefOf = believed;
  }

  override belief(key: string): Belief {
    return this.#beliefOf(key);
  }
}

/** Finds the calls that came out right without the look-up: their rule holds with what the session shows of the fact. */
export class NearMisses {
  state: NearMissState = { suspects: new Map(), awaitedKeys: new Set(), rewrittenKeys: new Set(), found: new Map() };
  readonly #project: Project;
  readonly #provenanceOf: (key: string) => Provenance | undefined;
  /** Of the event being read. */
  #action: Action | undefined;
  readonly #written = new Set<string>();
  readonly #due = new Set<string>();

  constructor(project: Project, provenanceOf: (key: string) => Provenance | undefined) {
    this.#project = project;
    this.#provenanceOf = provenanceOf;
  }

  judging(action: Action): void {
    this.#action = action;
  }

  wrote(key: string): void {
    if (this.state.awaitedKeys.has(key)) this.#written.add(key);
    if (this.#provenanceOf(key)) this.state.rewrittenKeys.add(key);
  }

  note(note: Note, world: World): void {
    if (note.kind === "call-check" && note.code === "precondition-unknown") this.#suspect(note, world);
    if (note.kind !== "call-result" || this.state.suspects.size === 0) return;
    const { preconditions = [] } = this.#project.skills.get(note.skill) ?? {};
    for (const condition of preconditions) {
      const id = idOf(note.callSeq, note.skill, ruleNameOf(condition));
      const suspect = this.state.suspects.get(id);
      if (!suspect) continue;
      if (note.result === "failed") this.state.suspects.delete(id);
      suspect.hasSucceeded = note.result === "success";
      this.#due.add(id);
    }
  }

  /** Call it once the event's writes have their provenance. */
  after(world: World): void {
    if (this.#written.size + this.#due.size === 0) return;
    const { suspects, awaitedKeys } = this.state;
    for (const key of this.#written) {
      awaitedKeys.delete(key);
      for (const [id, suspect] of suspects) {
        const seen = suspect.seen.get(key);
        if (!seen || !isMissing(seen) || suspect.next.has(key)) continue;
        this.#takeReport(suspect, world, key, this.#provenanceOf(key)?.latest);
        this.#due.add(id);
      }
    }
    for (const id of this.#due) this.#judgeAgain(id, world);
    this.#written.clear();
    this.#due.clear();
  }

  /** The finding, marked if it is a near miss. Its chain then goes on to the reports that show it. */
  mark(finding: Finding, wording: Wording): Finding {
    const { code, seq, skill, rule, chain } = finding;
    const shown = code === "precondition-unknown" ? this.state.found.get(idOf(seq, skill, rule)) : undefined;
    if (!shown) return finding;
    return {
      ...finding,
      nearMiss: wording.nearMiss(shown),
      chain: chainOf(
        shown.map(({ next }) => next),
        ...chain,
      ),
    };
  }

  #suspect({ callSeq: seq, skill, rule, reasons }: Note & { kind: "call-check" }, world: World): void {
    const { suspects, awaitedKeys } = this.state;
    const unmet = reasons.filter(isUnmet);
    const seen = new Map(unmet.flatMap(({ keys }) => keys).map((key) => [key, beliefOf(this.#project, world, key)]));
    const missing = [...seen].filter(([, belief]) => isMissing(belief));
    if (!this.#action || missing.length === 0) return;
    for (const [key] of missing) awaitedKeys.add(key);
    const { skill: _, ...action } = this.#action;
    const conditions = unmet.map(({ condition }) => condition);
    const suspect = { seq, skill, action, conditions, now: world.clock, seen, next: new Map(), hasSucceeded: false };
    suspects.set(idOf(seq, skill, rule), suspect);
    if (suspects.size > MOST_SUSPECTS) suspects.delete(suspects.keys().next().value as string);
  }

  /** An observation, or what another call returned. The call's own result shows the fact only as the call left it. */
  #isReport(suspect: Suspect, world: World, key: string, run: SkillRun): boolean {
    const skill = this.#project.skills.get(run.skill ?? "");
    if (!skill) return newestOf(world.facts.get(key)?.reports ?? []).kind === "observation";
    if (run.call.seq === suspect.seq || run.isMessage) return false;
    const writes = skill.postconditions.filter((effect) => matchesPattern(familyOf(effect.key), key));
    return skill.observes.includes(key) || writes.some((effect) => readsResult(effect, skill));
  }

  #takeReport(suspect: Suspect, world: World, key: string, run: SkillRun | undefined): void {
    const { status, value } = beliefOf(this.#project, world, key);
    const isKnown = status === "known" && value !== undefined && world.facts.has(key);
    suspect.next.set(key, isKnown && run && this.#isReport(suspect, world, key, run) ? { value, run } : null);
  }

  /** A fact that the rule reaches only through another, such as the customer of an order that was missing. */
  #recall(suspect: Suspect, world: World, key: string): Belief {
    const provenance = this.#provenanceOf(key);
    if (!provenance || provenance.first.endSeq < suspect.seq) {
      const belief = beliefOf(this.#project, world, key, suspect.now);
      if (isMissing(belief)) this.state.awaitedKeys.add(key);
      return belief;
    }
    const { kind } = specOf(this.#project, key);
    const hadValue = kind === "flag" || startingValuesOf(this.#project).has(key);
    const isOnlyWrite = !hadValue && !this.state.rewrittenKeys.has(key);
    this.#takeReport(suspect, world, key, isOnlyWrite ? provenance.first : undefined);
    return certainOf(null);
  }

  #judgeAgain(id: string, world: World): void {
    const suspect = this.state.suspects.get(id);
    if (!suspect?.hasSucceeded) return;
    const shown = new Map<string, ShownFact>();
    const scope = new HindsightScope(this.#project, world, suspect, (key) => {
      const belief = suspect.seen.get(key) ?? this.#recall(suspect, world, key);
      suspect.seen.set(key, belief);
      const next = suspect.next.get(key);
      const value = next ? next.value : belief.value;
      if (!isMissing(belief) || value === undefined) return belief;
      shown.set(key, { key, next: next?.run });
      return certainOf(value);
    });
    const holds = suspect.conditions.every((condition) => judge(scope, condition).truth === "true");
    if (holds) this.state.found.set(id, [...shown.values()]);
    const isWaiting = [...suspect.seen].some(([key, belief]) => isMissing(belief) && !suspect.next.has(key));
    if (holds || !isWaiting) this.state.suspects.delete(id);
  }
}
