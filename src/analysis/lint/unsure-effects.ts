import {
  type Diagnostic,
  type FactSpec,
  formatEffect,
  inWords,
  type Project,
  requiredFactsOf,
  type Skill,
  usageOf,
  writeOf,
} from "../../model";
import { isSureEnough } from "../../world";
import { placeIn } from "../sources";
import { makes, supplyOf } from "../supply";

const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

/** How sure a skill's effect leaves a fact. A filtered fact is taken to start from no idea at all. */
const beliefAfter = ({ confidence }: Skill, { fusion, values }: FactSpec): number =>
  fusion === "filter" && values ? confidence + (1 - confidence) / values.length : confidence;

/** Effects that leave a fact uncertain, where something needs it and no skill can look to make sure. */
export function unsureEffects(project: Project): Diagnostic[] {
  const supply = supplyOf(project);
  const goal = new Set(requiredFactsOf(project.goal).map(supply.needOf));
  return [...project.skills.values()].flatMap((skill): Diagnostic[] => {
    if (skill.confidence === 1) return [];
    const lost = skill.postconditions.flatMap((effect) =>
      supply
        .needsOn(effect.key)
        .filter((need) => writeOf(effect, need.spec).kind === "set" && makes(effect, need))
        .filter((need) => need.neededBy.length > 0 || goal.has(need))
        .filter(({ spec }) => !isSureEnough(spec, beliefAfter(skill, spec)))
        .filter(() => usageOf(project).get(effect.key)?.observedBy.length === 0)
        .map((need) => ({ effect, need })),
    );
    const hardest = lost.toSorted((a, b) => b.need.spec.minConfidence - a.need.spec.minConfidence)[0];
    if (!hardest) return [];
    const { effect, need } = hardest;
    const value = need.spec.minConfidence;
    const waiting = inWords(need.neededBy.map(({ name }) => name)) || "the goal";
    return [
      {
        severity: "warning",
        code: "unsure-effect",
        ...placeIn(skill, "confidence"),
        message: `${skill.name} makes ${formatEffect(effect)} only ${percent(skill.confidence)} sure, and it takes ${percent(value)} to count for ${waiting}`,
        fix: `Add a skill that observes ${effect.key}, lower its min_confidence, or raise this confidence.`,
        repair: {
          label: `Raise confidence to ${value}`,
          edits: [{ op: "set", kind: "skill", name: skill.name, field: "confidence", value }],
        },
      },
    ];
  });
}
