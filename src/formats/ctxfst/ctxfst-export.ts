import { stringify } from "yaml";
import {
  admitLiteral,
  COST_WORDS,
  type Comparison,
  type Condition,
  costExpressionOf,
  costOf,
  declarationsOf,
  declareSkill,
  doneKey,
  type Effect,
  effectLabelOf,
  type FactCondition,
  formatCondition,
  formatEffect,
  hasPlaceholder,
  inWords,
  isOpenEnded,
  isRule,
  labelOf,
  type Project,
  requiredFactsOf,
  SKILL_FIELD_LIST,
  type Skill,
  satisfies,
  specOf,
} from "../../model";
import { entityFieldsOf } from "./skill-entities";

const COMPARISON_WORDS: Record<Comparison, string> = {
  "==": "is",
  "!=": "is-not",
  "<": "below",
  "<=": "at-most",
  ">": "above",
  ">=": "at-least",
};

const idOf = ({ name }: Skill): string => (name.startsWith("entity:") ? name : `entity:${name}`);

/** A skill's own text must not end its chunk. */
const insideChunk = (text: string): string => text.trim().replace(/<(?=\/?chunk\b)/gi, "&lt;");

/** CtxFST has only states that hold or do not, so each comparison that a project makes becomes one. */
class States {
  /** The name of each state, by its id. */
  readonly names = new Map<string, string>();
  readonly #project: Project;
  /** By key, then by the state's id. */
  readonly #comparisons = new Map<string, Map<string, FactCondition>>();

  constructor(project: Project) {
    this.#project = project;
  }

  get comparisons(): [id: string, condition: FactCondition][] {
    return [...this.#comparisons.values()].flatMap((byId) => [...byId]);
  }

  #clause(id: string, holds: boolean, name = id): string {
    if (!this.names.has(id)) this.names.set(id, name);
    return holds ? id : `NOT ${id}`;
  }

  condition(condition: FactCondition): string {
    const { key, op } = condition;
    if (!("value" in condition)) return this.#clause(key.replace(/[{}]/g, ""), op === "is", key);
    const id = `${key}:${COMPARISON_WORDS[condition.op]}:${condition.value}`.replace(/[\s,=<>!{}]/gu, encodedMark);
    this.#comparisons.set(key, (this.#comparisons.get(key) ?? new Map()).set(id, condition));
    return this.#clause(id, true, formatCondition(condition));
  }

  /** Ask for every condition first, since an effect settles each comparison of its key. */
  effect(effect: Effect): string[] {
    if (effect.op !== "set" && effect.op !== "forget") return [];
    const { key } = effect;
    const spec = specOf(this.#project, key);
    const value = effect.op === "set" ? admitLiteral(spec, effect.value) : undefined;
    const isFlag = effect.op === "forget" || typeof effect.value === "boolean";
    if (!isFlag) this.condition({ key, op: "==", value: effect.value });
    const settled = [...(this.#comparisons.get(key) ?? [])].map(([id, condition]) =>
      this.#clause(id, value !== undefined && satisfies(condition, value, spec)),
    );
    return isFlag || this.names.has(key) ? [this.condition({ key, op: value ? "is" : "not" }), ...settled] : settled;
  }
}

/** Keeps two values apart that differ only in a character that a key cannot hold. */
const encodedMark = (mark: string): string => (mark === " " ? "_" : `%${mark.charCodeAt(0).toString(16)}`);

function nearestCost(skill: Skill): keyof typeof COST_WORDS {
  const cost = Math.round(costOf(skill));
  if (cost <= COST_WORDS.low) return "low";
  return cost >= COST_WORDS.high ? "high" : "medium";
}

/** What the document leaves out, or holds only roughly. Each is a phrase. */
export function ctxfstOmissions(project: Project): string[] {
  const states = new States(project);
  actionsOf(project, states);
  const skills = [...project.skills.values()];
  const plain = declareSkill("");
  const having = (test: (skill: Skill) => unknown): string[] => skills.filter(test).map(({ name }) => name);
  const declared = declarationsOf(project);
  const starting = declared.flatMap(({ key, initial }) => (initial === undefined ? [] : key));
  const lostFields = new Map<string, string[]>();
  for (const [, { inCtxfst, property, label, lostAs = label.toLowerCase() }] of SKILL_FIELD_LIST) {
    if (inCtxfst) continue;
    const names = having((skill) => JSON.stringify(skill[property]) !== JSON.stringify(plain[property]));
    lostFields.set(lostAs, [...(lostFields.get(lostAs) ?? []), ...names]);
  }
  const kinds: [what: string, names: readonly string[]][] = [
    ["objects, by kind", [...project.objects.keys()]],
    ["the goal", project.stated.goal.map(labelOf)],
    ["starting facts", [...project.stated.initial.map(({ key }) => key), ...starting]],
    ["comparisons, written as states", states.comparisons.map(([id]) => id)],
    [
      "exact costs, rounded to low, medium or high",
      having((skill) => costOf(skill) !== COST_WORDS[nearestCost(skill)]),
    ],
    ["computed costs, written as medium", having(costExpressionOf)],
    [
      "UNKNOWN, written as NOT",
      skills.flatMap(({ postconditions }) => postconditions.filter(({ op }) => op === "forget").map(formatEffect)),
    ],
    [
      "arguments in keys",
      having((skill) =>
        [...requiredFactsOf(skill.preconditions), ...skill.postconditions].some(({ key }) => hasPlaceholder(key)),
      ),
    ],
    [
      "rules, of which only the flags and comparisons that must hold are kept",
      skills.flatMap(({ preconditions }) =>
        preconditions.filter((each) => isRule(each) || "placeholder" in each).map(labelOf),
      ),
    ],
    [
      "counters and computed effects",
      skills.flatMap(({ postconditions }) => postconditions.filter(isOpenEnded).map(effectLabelOf)),
    ],
    ...lostFields,
    ["related skills", having(({ form, relatedSkills }) => form !== "entity" && relatedSkills.length)],
    ["entities that a SKILL.md stands for, merged into its skill", [...project.standIns.keys()]],
    [
      "the ids and fields of chunks, whose text is kept",
      [...project.entities.values(), ...project.skillEntities.values()].flatMap(({ id, documentation }) =>
        documentation === "" ? [] : id,
      ),
    ],
    ["the facts' declarations", declared.map(({ key }) => key)],
    ["triggers", project.triggers.map(({ name }) => name)],
    ["machines", project.machines.map(({ name }) => name)],
    ["views", project.views.map(({ name }) => name)],
    ["scenarios", project.scenarios.map(({ name }) => name)],
    [
      "stated edges, which entity-graph.json holds",
      project.edges.map(({ source, target }) => `${source} to ${target}`),
    ],
  ];
  return kinds.flatMap(([what, names]) => (names.length > 0 ? `${what} (${inWords([...new Set(names)])})` : []));
}

function actionsOf(project: Project, states: States): { id: string }[] {
  const skills = [...project.skills.values()];
  const statesOf = (conditions: readonly Condition[]): string[] =>
    requiredFactsOf(conditions).flatMap((each) => ("placeholder" in each ? [] : states.condition(each)));
  const needs = new Map(skills.map((skill) => [skill, statesOf(skill.preconditions)]));
  statesOf(project.goal);
  // A value that one skill sets is unset by the others, whichever comes first.
  for (const effect of skills.flatMap(({ postconditions }) => postconditions)) states.effect(effect);
  return skills.map((skill) => {
    const done = doneKey(skill.name);
    const effects = skill.postconditions.flatMap((effect) => states.effect(effect));
    return {
      id: idOf(skill),
      name: skill.label,
      ...entityFieldsOf(project, skill),
      ...(skill.description && { description: skill.description }),
      preconditions: needs.get(skill),
      // CtxFST has no built-in flags, so one that something needs is spelt out.
      postconditions: [...new Set([...effects, ...(states.names.has(done) ? [done] : [])])],
      cost: nearestCost(skill),
      ...((skill.idempotent || skill.statesIdempotent) && { idempotent: skill.idempotent }),
      // On an entity, this names the SKILL.md that stands for it, so a SKILL.md's own list would mean something else.
      ...(skill.form === "entity" && skill.relatedSkills.length > 0 && { related_skills: skill.relatedSkills }),
      ...(skill.relatedNodes.length > 0 && { related_nodes: skill.relatedNodes }),
    };
  });
}

/** The project as one CtxFST document. `ctxfstOmissions` tells what it leaves out. */
export function writeCtxfstDocument(project: Project): string {
  const states = new States(project);
  const actions = actionsOf(project, states);
  const entities = [...project.entities.values()];
  // CtxFST's validator wants whatever a condition names to be a state.
  const nodes = entities.map(({ id, name, type, aliases, extra }) => ({
    ...extra,
    id,
    name,
    type: states.names.has(id) ? "state" : type || "concept",
    aliases,
  }));
  const listed = new Set([...actions, ...nodes].map(({ id }) => id));
  const unlisted = [...states.names].flatMap(([id, name]) => (listed.has(id) ? [] : { id, name, type: "state" }));
  // The chunks of a skill that is itself an entity are its body already.
  const standIns = [...project.skills.values()].flatMap((skill) => {
    const entity = project.skillEntities.get(skill.name);
    return entity && skill.form !== "entity" ? { ...entity, id: idOf(skill) } : [];
  });
  const passages = [
    ...[...project.skills.values()].map((skill, index) => ({
      id: `skill:${index + 1}`,
      subject: idOf(skill),
      context: skill.description || skill.label,
      text: skill.body.trim() || skill.description,
    })),
    ...[...entities, ...standIns]
      .filter(({ documentation }) => documentation !== "")
      .map(({ id, name, documentation }, index) => ({
        id: `about:${index + 1}`,
        subject: id,
        context: name,
        text: documentation,
      })),
  ];
  const chunks = passages.map(({ id, subject, context }) => ({
    id,
    context: insideChunk(context).replace(/\s+/g, " "),
    entities: [subject],
  }));
  // YAML 1.1, because CtxFST's scripts would read an unquoted `no` as false. They end the header at any line of ---.
  const header = stringify(
    { entities: [...actions, ...nodes, ...unlisted], chunks },
    {
      version: "1.1",
      lineWidth: 0,
      blockQuote: false,
      doubleQuotedAsJSON: true,
      singleQuote: false,
      aliasDuplicateObjects: false,
    },
  );
  const bodies = passages.map(({ id, text }) => `\n<Chunk id="${id}">\n${insideChunk(text)}\n</Chunk>\n`);
  return `---\n${header}---\n${bodies.join("")}`;
}
