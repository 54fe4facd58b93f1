import {
  actionKey,
  actionOfKey,
  admitLiteral,
  argumentFault,
  type Condition,
  describeArgumentFault,
  describeValues,
  doneKey,
  type Effect,
  type FactSpec,
  failuresKey,
  familyUsageOf,
  isBuiltInKey,
  keysFor,
  keysOf,
  kindsIn,
  leavesOf,
  matchesPattern,
  type NamedAction,
  type Project,
  runningKey,
  specOf,
  usageOf,
  type Value,
  writeOf,
} from "../../model";
import { kindChecker } from "../project/object-fields";
import type { Located } from "../syntax/collections";
import { didYouMean, type Findings } from "../syntax/findings";

/** Checks what a scenario or a lesson names against its project. */
export class Names {
  readonly project: Project;
  readonly findings: Findings;
  /** Flags that only the scenario has, which it makes by setting them, each with the line of that. */
  readonly #own = new Map<string, number>();
  readonly #read: Located<string>[] = [];
  readonly #user: "scenario" | "lesson";

  constructor(project: Project, findings: Findings, user: "scenario" | "lesson" = "scenario") {
    this.#user = user;
    this.project = project;
    this.findings = findings;
  }

  skill(name: string, line: number): string {
    const { skills } = this.project;
    if (!skills.has(name)) {
      this.findings.error(
        line,
        "unknown-skill",
        `the project has no skill named ${name}`,
        didYouMean(name, skills.keys()),
      );
    }
    return name;
  }

  /** Checks the arguments too. */
  action({ skill: name, args = {} }: NamedAction, line: number): void {
    const skill = this.project.skills.get(this.skill(name, line));
    const fault = skill && (skill.parameters.length > 0 || this.project.objects.size > 0) && argumentFault(skill, args);
    if (fault) this.findings.error(line, "bad-value", describeArgumentFault(fault));
  }

  /** A skill's name, or one of its actions as `go(hall, study)`. Gives the name or the `actionKey`. */
  skillOrAction(text: string, line: number): string {
    const action = actionOfKey(this.project, text);
    if (action) return actionKey(action);
    const skill = this.project.skills.get(text.split("(")[0]?.trim() ?? "");
    if (!skill?.parameters.length) return this.skill(text, line);
    const wanted = skill.parameters.map(({ kind, values }) => kind ?? values.join(" or ")).join(", ");
    const fix = `Write ${skill.name}(${wanted}) with an object for each, or ${skill.name} alone for them all.`;
    this.findings.error(line, "bad-value", `${text} is not an action of ${skill.name}`, fix);
    return text;
  }

  /** The facts that a key stands for: itself, one for each object with `{kind}`, or with `*` those that the project names. */
  family(key: string, line: number): string[] {
    const { project, findings } = this;
    if (!kindChecker(project.objects, "the scenario", findings)(kindsIn(key), () => ({ line }))) return [];
    const keys = keysFor(project.objects, key).map((member) => member.key);
    if (!key.includes("*")) return keys;
    const known = [...usageOf(project).keys()].filter((each) => keys.some((pattern) => matchesPattern(pattern, each)));
    if (known.length === 0)
      findings.error(
        line,
        "unknown-fact",
        `the project names no fact of the family ${key}`,
        "Write a key, or {kind} for *.",
      );
    return known;
  }

  /** A fact of the hidden world. */
  fact(key: string, line: number, use: "set" | "read"): FactSpec {
    const spec = specOf(this.project, key);
    if (isBuiltInKey(key) || spec.kind === "machine" || spec.kind === "scratch") {
      this.findings.error(line, "not-owner", `${key} is the agent's own, and is no part of the hidden world`);
    } else if (use === "read") this.#read.push({ value: key, line });
    else this.mention(key, line);
    return spec;
  }

  mention(key: string, line: number): void {
    if (!this.#own.has(key)) this.#own.set(key, line);
  }

  value(key: string, literal: Value, line: number): Value {
    const spec = specOf(this.project, key);
    const value = admitLiteral(spec, literal);
    // A machine's outer states are no values of its fact, and may still be asked about.
    if (value === undefined && spec.kind !== "machine") {
      const fix = didYouMean(String(literal), spec.values?.map(String) ?? []);
      this.findings.error(line, "bad-value", `${key} takes ${describeValues(spec)}, not ${literal}`, fix);
    }
    return value ?? literal;
  }

  conditions(items: readonly Located<Condition>[] = []): Condition[] {
    return items.map(({ value: condition, line }) => {
      for (const key of keysOf([condition])) this.#read.push({ value: key, line });
      for (const leaf of leavesOf([condition])) {
        if (leaf.op === "==" || leaf.op === "!=") this.value(leaf.key, leaf.value, line);
      }
      return condition;
    });
  }

  effects(items: readonly Located<Effect>[] = []): Effect[] {
    return items.map(({ value: effect, line }) => {
      const spec = this.fact(effect.key, line, "set");
      if (effect.op === "set") this.value(effect.key, effect.value, line);
      else if (effect.op === "forget") {
        this.findings.error(
          line,
          "bad-effect",
          `${effect.key} cannot be UNKNOWN in the hidden world`,
          "Give it a value.",
        );
      } else if (writeOf(effect, spec).kind === "bad-value") {
        this.findings.error(line, "bad-value", `${effect.key} takes ${describeValues(spec)}, so it cannot be shifted`);
      }
      return effect;
    });
  }

  #isOfFamily(key: string): boolean {
    return [...familyUsageOf(this.project).keys()].some((family) => matchesPattern(family, key));
  }

  /** A misspelt key that is set would leave the real fact as it was, and the rate would be that of another world. */
  reportUnread(): void {
    const { project, findings } = this;
    const known = new Set([
      ...project.facts.keys(),
      ...usageOf(project).keys(),
      ...this.#read.map(({ value }) => value),
    ]);
    for (const [key, line] of this.#own) {
      if (known.has(key) || isBuiltInKey(key) || specOf(project, key).kind !== "flag") continue;
      if (this.#isOfFamily(key) || this.#read.some(({ value }) => matchesPattern(value, key))) continue;
      const message = `nothing in the project or the scenario reads a fact named ${key}`;
      const guess = didYouMean(key, known);
      if (guess) findings.error(line, "unknown-fact", message, `${guess} If not, declare it in world.yaml.`);
      else findings.warn(line, "unknown-fact", message, "Check its spelling, or use it in a condition.");
    }
  }

  /** A misspelt key would be a flag that stays false, and an expectation about it could never fail. */
  reportStrangers(): void {
    const { project } = this;
    const builtIn = [...project.skills.keys()].flatMap((name) => [doneKey(name), runningKey(name), failuresKey(name)]);
    const known = new Set([...usageOf(project).keys(), ...this.#own.keys(), ...builtIn]);
    for (const { value: key, line } of this.#read) {
      if (known.has(key) || specOf(project, key).kind !== "flag" || this.#isOfFamily(key)) continue;
      if (key.includes("*") && [...known].some((other) => matchesPattern(key, other))) continue;
      const fix =
        didYouMean(key, known) ??
        (this.#user === "lesson" ? "Declare it in world.yaml." : "Declare it, or give it a value under truth.");
      this.findings.error(
        line,
        "unknown-fact",
        `nothing in the project or the ${this.#user} has a fact named ${key}`,
        fix,
      );
    }
  }
}
