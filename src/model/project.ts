import type { Condition } from "./condition";
import type { Diagnostic, Place } from "./diagnostic";
import { type Effect, isShift } from "./effect";
import { COUNTER_SPEC, type FactSpec, FLAG_SPEC, type Layer, SCRATCH_SPEC } from "./fact";
import { isScratchKey, matchesPattern } from "./key";
import type { Lesson } from "./lesson";
import { type Machine, machineFact } from "./machine";
import type { Objects } from "./objects";
import { familyOf } from "./placeholder";
import { DEFAULT_REGISTERS, type RegisterSettings } from "./registers";
import type { Scenario } from "./scenario";
import type { Skill } from "./skill";
import type { StatedEdge } from "./stated-edge";
import type { Value } from "./value";

/** A file exactly as it was saved. `path` is from the project's root, with `/`. */
export interface ProjectFile {
  path: string;
  bytes: Uint8Array;
  /** The encoding that the user has named for it, in case it is not UTF-8. */
  encoding?: string;
}

export interface Trigger {
  name: string;
  when: readonly Condition[];
  /** A signal's name. */
  on: string | undefined;
  cooldownMs: number;
  /** The module that is woken. */
  wake: string;
  /** Pushed on firing and popped when reached; empty for none. */
  goal: readonly Condition[];
  place: Place;
}

export interface View {
  name: string;
  keys: readonly string[];
  layers: readonly Layer[];
  relevantToGoal: boolean;
  budgetTokens: number | undefined;
  place: Place;
}

/** A CtxFST entity or graph node that is not a skill. */
export interface Entity {
  id: string;
  name: string;
  type: string;
  aliases: readonly string[];
  /** Markdown: the chunks that mention it. */
  documentation: string;
  /** Fields that the workbench does not use, kept for export. */
  extra: Readonly<Record<string, unknown>>;
  place: Place;
}

/** What an audit can look for besides the skills' contracts. */
export const AUDIT_CHECKS = ["hidden-failure", "repeated-failure", "repeated-refusal", "goal-unmet"] as const;
export type AuditCheck = (typeof AUDIT_CHECKS)[number];
export const FINDING_GROUPINGS = ["by-call", "by-cause"] as const;

/** What a folder of files means. Plain data, so it crosses to workers, and never changed once made. */
export interface Project {
  /** The project as its files have it, when this one has the lifetimes that a simulated run tried. */
  asWritten?: Project;
  objects: Objects;
  /** The facts, goal and `initial` as world.yaml has them, with `{kind}`. The fields below have an item for each object. */
  stated: { templates: readonly FactSpec[]; goal: readonly Condition[]; initial: readonly Effect[] };
  skills: ReadonlyMap<string, Skill>;
  /** Declared keys and the machines' facts. */
  facts: ReadonlyMap<string, FactSpec>;
  /** Declared patterns, in file order. */
  families: readonly FactSpec[];
  /** The keys and patterns that skills shift. One that is not declared counts from 0. */
  counters: readonly string[];
  goal: readonly Condition[];
  goalPlace: Place | undefined;
  /** Keys that are true at the start. */
  initial: readonly string[];
  /** What `initial` gives any other value. `startingValuesOf` has all that is known at the start. */
  initialValues: ReadonlyMap<string, Value>;
  triggers: readonly Trigger[];
  machines: readonly Machine[];
  views: readonly View[];
  registers: RegisterSettings;
  audit: readonly AuditCheck[];
  /** Whether an audit lists findings with the same cause under one. */
  findings: (typeof FINDING_GROUPINGS)[number];
  /** Those without errors, by path. */
  scenarios: readonly Scenario[];
  /** Absent when there is no lesson.yaml, or it has an error. */
  lesson?: Lesson;
  entities: ReadonlyMap<string, Entity>;
  /** By skill: the entity that it is, or that it stands for. `entities` has the others. */
  skillEntities: ReadonlyMap<string, Entity>;
  /** For an entity that a SKILL.md stands for: its id, and that skill's name. */
  standIns: ReadonlyMap<string, string>;
  edges: readonly StatedEdge[];
  diagnostics: readonly Diagnostic[];
}

export interface ProjectParts
  extends Partial<Omit<Project, "skills" | "facts" | "families" | "counters" | "entities">> {
  skills?: readonly Skill[];
  facts?: readonly FactSpec[];
  entities?: readonly Entity[];
}

function countersOf(skills: readonly Skill[]): string[] {
  const counters = new Set<string>();
  for (const { postconditions, onFailure } of skills) {
    for (const effect of postconditions) if (isShift(effect)) counters.add(familyOf(effect.key));
    for (const effect of onFailure) if (isShift(effect)) counters.add(familyOf(effect.key));
  }
  return [...counters];
}

export function assembleProject(parts: ProjectParts): Project {
  const machines = parts.machines ?? [];
  const specs = [...(parts.facts ?? []), ...machines.map(machineFact)];
  const skills = new Map<string, Skill>();
  for (const skill of parts.skills ?? []) skills.set(skill.name, skill);
  return {
    objects: parts.objects ?? new Map(),
    stated: parts.stated ?? {
      templates: [],
      goal: parts.goal ?? [],
      initial: parts.initial?.map((key) => ({ key, op: "set", value: true })) ?? [],
    },
    skills,
    facts: new Map(specs.filter(({ key }) => !key.includes("*")).map((spec) => [spec.key, spec])),
    families: specs.filter(({ key }) => key.includes("*")),
    counters: countersOf(parts.skills ?? []),
    goal: parts.goal ?? [],
    goalPlace: parts.goalPlace,
    initial: parts.initial ?? [],
    initialValues: parts.initialValues ?? new Map(),
    triggers: parts.triggers ?? [],
    machines,
    views: parts.views ?? [],
    registers: parts.registers ?? DEFAULT_REGISTERS,
    audit: parts.audit ?? [],
    findings: parts.findings ?? "by-call",
    scenarios: parts.scenarios ?? [],
    entities: new Map(parts.entities?.map((entity) => [entity.id, entity])),
    skillEntities: parts.skillEntities ?? new Map(),
    standIns: parts.standIns ?? new Map(),
    edges: parts.edges ?? [],
    diagnostics: parts.diagnostics ?? [],
  };
}

/** An exact key wins, then the first pattern; anything else is a flag. */
export function specOf(project: Project, key: string): FactSpec {
  const exact = project.facts.get(key);
  if (exact) return exact;
  if (isScratchKey(key)) return SCRATCH_SPEC;
  const family = project.families.find((each) => matchesPattern(each.key, key));
  return family ?? (project.counters.some((counter) => matchesPattern(counter, key)) ? COUNTER_SPEC : FLAG_SPEC);
}

/** Remembers one result per project, for as long as the project lives. */
export function perProject<T extends object>(derive: (project: Project) => T): (project: Project) => T {
  const results = new WeakMap<Project, T>();
  return (project) => {
    const known = results.get(project);
    if (known) return known;
    const result = derive(project);
    results.set(project, result);
    return result;
  };
}

/** Every fact that has a value at the start. The `initial` list overrules what is declared for a whole kind. */
export const startingValuesOf = perProject((project): ReadonlyMap<string, Value> => {
  const values = new Map<string, Value>(project.initial.map((key) => [key, true]));
  for (const { key, initial, member } of project.facts.values()) {
    if (initial !== undefined && !(member && values.has(key))) values.set(key, initial);
  }
  for (const [key, value] of project.initialValues) values.set(key, value);
  return values;
});

/** The declarations as world.yaml has them: a template in place of the facts that it declares. */
export const declarationsOf = ({ facts, families, stated }: Project): FactSpec[] => [
  ...[...facts.values(), ...families].filter(({ kind, member }) => kind === "declared" && !member),
  ...stated.templates,
];
