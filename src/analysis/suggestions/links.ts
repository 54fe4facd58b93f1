import { addTo, doneKey, formatCondition, type Project, type ProjectEdit, type Skill, spread } from "../../model";
import { isGiven, type Need, Reach, supplyOf, undoneBy } from "../supply";

/**
 * `before`: `to` may run only once `from` is done. `related`: `from` lists `to`, and nothing is required.
 * `file`: `from` writes a file that `to` reads.
 */
export interface SkillLink {
  kind: "before" | "related" | "file";
  from: string;
  to: string;
  /** `key` is the file's fact. Without an optional file the reader is warned, and still runs. */
  file?: { path: string; key: string; isOptional: boolean };
}

const isBlocking = ({ kind, file }: SkillLink): boolean => kind === "before" || file?.isOptional === false;

function editsOf({ kind, from, to, file }: SkillLink): ProjectEdit[] {
  const add = (name: string, field: string, item: string): ProjectEdit => ({
    op: "add-item",
    kind: "skill",
    name,
    field,
    item,
  });
  if (!file) return [kind === "related" ? add(from, "related_skills", to) : add(to, "preconditions", doneKey(from))];
  const condition = file.isOptional ? JSON.stringify({ level: "warning", that: [file.key] }) : file.key;
  return [add(from, "postconditions", file.key), add(to, "preconditions", condition)];
}

/** Whether a condition holds at the start, and nothing would bring it back once undone. */
const isFragile = (need: Need): boolean => need.holdsAtStart && !need.isFromOutside && need.makers.length === 0;

/** Which skill waits for which, as links are added one by one. */
export class Precedence {
  readonly #project: Project;
  readonly #hasFragileNeeds: boolean;
  readonly #later = new Map<Skill, Skill[]>();
  readonly #earlier = new Map<Skill, Skill[]>();

  constructor(project: Project) {
    this.#project = project;
    this.#hasFragileNeeds = supplyOf(project).needs.some(isFragile);
  }

  #after = (skill: Skill): Skill[] => [
    ...(this.#later.get(skill) ?? []),
    ...supplyOf(this.#project)
      .madeBy(skill)
      .flatMap((need) => (isGiven(need) ? [] : need.neededBy)),
  ];

  #before = (skill: Skill): Skill[] => [
    ...(this.#earlier.get(skill) ?? []),
    ...supplyOf(this.#project)
      .needsOf(skill)
      .flatMap((need) => (isGiven(need) ? [] : need.makers)),
  ];

  /** Searches from both ends at once, so that adding to either end of a long chain is quick. */
  #leads(first: Skill, second: Skill): boolean {
    const backwards = spread([second], this.#before);
    for (const skill of spread([first], this.#after)) {
      const other = backwards.next();
      if (skill === second || other.value === first) return true;
      if (other.done) return false;
    }
    return false;
  }

  /** A condition that `first` or a step before it undoes for good, and that `second` or a step after it needs. */
  #lostBetween(first: Skill, second: Skill): string | undefined {
    const supply = supplyOf(this.#project);
    const ahead = this.#hasFragileNeeds ? [...spread([first], this.#before)] : [];
    const lost = ahead.flatMap((skill) => undoneBy(supply, skill)).filter(isFragile);
    const behind = new Set(lost.length > 0 ? spread([second], this.#after) : []);
    const need = lost.find(({ neededBy }) => neededBy.some((skill) => behind.has(skill)));
    return need && formatCondition(need.condition);
  }

  /** Adds "first before second", or says why that would leave a skill unable to run. */
  add(first: Skill, second: Skill): string | undefined {
    if (this.#leads(second, first)) return `${first.name} already waits for ${second.name}, so this would make a loop`;
    const lost = this.#lostBetween(first, second);
    if (lost) return `${lost} would be undone before the skill that needs it could run`;
    addTo(this.#later, first, second);
    addTo(this.#earlier, second, first);
    return undefined;
  }
}

interface Linking {
  edits: ProjectEdit[];
  /** Links that were left out, each with its cause. */
  refusals: string[];
}

/** The edits for as many of the links as can stand together. Earlier links win. */
export function linkSkills(project: Project, links: readonly SkillLink[]): Linking {
  const precedence = new Precedence(project);
  const { edits, refusals }: Linking = { edits: [], refusals: [] };
  for (const link of links) {
    const { from, to } = link;
    const [first, second] = [project.skills.get(from), project.skills.get(to)];
    const refusal =
      first && second
        ? isBlocking(link) && precedence.add(first, second)
        : `there is no skill named ${first ? to : from}`;
    if (refusal) refusals.push(refusal);
    else edits.push(...editsOf(link));
  }
  return { edits, refusals };
}

/** The skill at the end of the longest chain of skills that can run, if there is a chain. */
export function lastSkill(project: Project): string | undefined {
  const supply = supplyOf(project);
  const last = [...new Reach(project).skills].at(-1);
  return last && !supply.needsOf(last).every(isGiven) ? last.name : undefined;
}
