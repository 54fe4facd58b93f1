import { castsDoubt, type Project, specOf, type Value } from "../../model";
import { fingerprint } from "../../model/short-text";
import { beliefOf, type Unmet, type World } from "../../world";
import type { Provenance, SkillRun } from "./finding";

/** An unmet condition, with how each fact that it read came to have its value. */
export type Traced = Unmet & { sources: Provenance[] };

/** The write that gave a fact its value. It outlasts a time in doubt, after which the same value is the same cause. */
interface Cause {
  seq: number;
  value: Value | undefined;
}

const LONGEST_KEPT_VALUE = 64;

/** Records which call last wrote each fact, so that a finding can cite it. It keeps no long value. */
export class FactSources {
  byKey = new Map<string, Provenance & { value: Value | undefined; cause: Cause }>();

  credit(project: Project, world: World, key: string, run: SkillRun): void {
    // A record replaces the one before it, so only its last write is cited.
    if (specOf(project, key).type === "record") {
      const cause = { seq: run.endSeq, value: undefined };
      this.byKey.set(key, { before: undefined, first: run, latest: run, count: 1, value: undefined, cause });
      return;
    }
    const whole = beliefOf(project, world, key).value;
    const value = typeof whole === "string" && whole.length > LONGEST_KEPT_VALUE ? fingerprint(whole) : whole;
    const { postconditions = [], onFailure = [] } = project.skills.get(run.skill ?? "") ?? {};
    const latest =
      value === undefined && castsDoubt([...postconditions, ...onFailure], key) ? { ...run, castsDoubt: true } : run;
    const held = this.byKey.get(key);
    const isSame = held !== undefined && held.value === value;
    const since = isSame ? held : { before: held?.latest, first: run, count: 0 };
    const keepsCause = held !== undefined && (isSame || latest.castsDoubt || held.cause.value === value);
    const cause = keepsCause ? held.cause : { seq: run.endSeq, value };
    this.byKey.set(key, { before: since.before, first: since.first, latest, count: since.count + 1, value, cause });
  }

  /** Stays the same for as long as the fact keeps its value. */
  causesOf(keys: readonly string[]): string[] {
    return keys.map((key) => `${key} ${this.byKey.get(key)?.cause.seq ?? 0}`);
  }

  trace(unmet: readonly Unmet[]): Traced[] {
    return unmet.map((item) => ({ ...item, sources: item.keys.flatMap((key) => this.byKey.get(key) ?? []) }));
  }
}
