import type { CountTokens } from "../context";
import { type Diagnostic, figure, type Project, type Skill } from "../model";

/** The Agent Skills specification advises instructions below this. */
const HEAVY_TOKENS = 5000;

const textOf = ({ name, description, body }: Skill): string => `${name}\n${description}\n${body}`.trim();

/** Decided without a tokenizer: a token is at least one byte, and a UTF-16 unit at most three. */
export const mayBeHeavy = (skill: Skill): boolean => textOf(skill).length * 3 > HEAVY_TOKENS;

const weights = new WeakMap<Skill, number>();

/** What a model reads when it loads each skill: the name, the description and the instructions. */
export function weighSkills({ skills }: Project, countTokens: CountTokens): Map<string, number> {
  const weigh = (skill: Skill): [string, number] => {
    const tokens = weights.get(skill) ?? countTokens(textOf(skill));
    weights.set(skill, tokens);
    return [skill.name, tokens];
  };
  return new Map([...skills.values()].map(weigh));
}

export function heavySkills({ skills }: Project, tokens: ReadonlyMap<string, number>): Diagnostic[] {
  return [...skills.values()]
    .filter(({ name }) => (tokens.get(name) ?? 0) > HEAVY_TOKENS)
    .map(({ name, place }) => ({
      severity: "info",
      code: "heavy-skill",
      ...place,
      message: `${name} costs ${figure(tokens.get(name) ?? 0)} tokens each time a model loads it`,
      fix: `Keep it under ${figure(HEAVY_TOKENS)}: move detail into files that it refers to.`,
    }));
}
