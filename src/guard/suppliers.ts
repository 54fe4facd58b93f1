// Which skills write or look at a fact, and with which arguments.
import {
  type Action,
  addTo,
  costOf,
  doneKey,
  type Effect,
  familyOf,
  hasPlaceholder,
  isOpenEnded,
  matchesPattern,
  objectFor,
  type Project,
  perProject,
  placeholderPattern,
  placeholdersOf,
  rootOf,
  type Skill,
  type Value,
} from "../model";

/** One way in which a skill bears on a fact. Without `effect`, it only looks. */
interface Supply {
  skill: Skill;
  template: string;
  effect: Effect | undefined;
}

/** One step of the way to a refused action. */
export interface Move {
  action: Action;
  waitMs?: number;
  /** The facts that it is there to find out. */
  finds?: readonly string[];
}

export interface Supplier {
  action: Action;
  effect: Effect | undefined;
}

const isUnsure = ({ effect }: Supply): number => Number(!effect || isOpenEnded(effect));
const byPromise = (a: Supply, b: Supply): number => isUnsure(a) - isUnsure(b) || costOf(a.skill) - costOf(b.skill);

const suppliesOf = perProject(({ skills }) => {
  const byKey = new Map<string, Supply[]>();
  const byFamily: (Supply & { family: string })[] = [];
  for (const skill of skills.values()) {
    const effects: Effect[] = [...skill.postconditions, { key: doneKey(skill.name), op: "set", value: true }];
    const supplies = [
      ...effects.map((effect) => ({ skill, template: effect.key, effect })),
      ...skill.observes.map((template) => ({ skill, template, effect: undefined })),
    ];
    for (const supply of supplies) {
      if (hasPlaceholder(supply.template)) byFamily.push({ ...supply, family: familyOf(supply.template) });
      else addTo(byKey, supply.template, supply);
    }
  }
  for (const supplies of byKey.values()) supplies.sort(byPromise);
  return { byKey, byFamily };
});

const unescaped = (text: string): string =>
  text.replace(/%([0-9a-f]{2})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** The arguments that make a key of a template: `{ id: "A1" }` for `order:A1` and `order:{id}`. */
function argumentsFor({ skill, template }: Supply, key: string): Record<string, Value> {
  const args: Record<string, Value> = {};
  if (!hasPlaceholder(template)) return args;
  const [start = "", ...between] = template.split(placeholderPattern(template));
  let from = start.length;
  placeholdersOf(template).forEach((path, index) => {
    const after = between[index] ?? "";
    const to = index === between.length - 1 ? key.length - after.length : key.indexOf(after, from);
    const [name, text] = [path.replace(/^args\./, ""), unescaped(key.slice(from, to))];
    from = to + after.length;
    if (["output", "text", "item"].includes(rootOf(path)) || name.includes(".") || skill.lets?.has(name)) return;
    const parameter = skill.parameters.find((each) => each.name === name);
    args[name] = (parameter && objectFor(parameter, text)) ?? text;
  });
  return args;
}

/** Those with a constant effect come first, and then the cheapest. `origin` says how they would be run. */
export function suppliersOf(project: Project, key: string, origin: Action["origin"]): Supplier[] {
  const { byKey, byFamily } = suppliesOf(project);
  const named = byKey.get(key) ?? [];
  const others = byFamily.filter(({ family }) => matchesPattern(family, key));
  return (others.length > 0 ? [...named, ...others].sort(byPromise) : named).map((supply) => ({
    action: { skill: supply.skill, origin, args: argumentsFor(supply, key) },
    effect: supply.effect,
  }));
}
