import { membersOf } from "../../app/session/fact-list";
import { figure, objectFamilyOf, type Project } from "../../model";
import { beliefOf, type World } from "../../world";
import { FACT_TONES, lookOf } from "../widgets/FreshnessRing";
import type { Tone } from "../widgets/tone";
import { describeMemberCount } from "./fact-wording";

/** A larger family is only counted, since its node is drawn again as time passes. */
const MOST_JUDGED = 2000;
const DOUBTS = ["conflict", "uncertain", "stale", "unknown"] as const;

export interface FamilySummary {
  members: string;
  tone: Tone;
}

/** A family in a few words. One about objects says how many of its facts are in doubt, or else true. */
export function summariseFamily(project: Project, world: World, pattern: string): FamilySummary {
  const keys = membersOf(project, world.facts, pattern);
  const family = objectFamilyOf(project, pattern);
  const counted = { members: describeMemberCount(keys.length), tone: keys.length > 0 ? "info" : "neutral" } as const;
  if (!family || keys.length > MOST_JUDGED) return counted;
  const looks = keys.map((key) => lookOf(beliefOf(project, world, key)));
  const countOf = (look: string): number => looks.filter((each) => each === look).length;
  const doubt = DOUBTS.find(countOf);
  if (doubt) {
    const word = doubt === "conflict" ? "disputed" : doubt;
    return { members: `${figure(countOf(doubt))} of ${figure(keys.length)} ${word}`, tone: FACT_TONES[doubt] };
  }
  if (countOf("value") > 0) return counted;
  const [axis, ...others] = family.axes;
  // Undeclared flags are listed only once something names them.
  const total = family.templates.length > 0 ? keys.length : others.length === 0 ? axis?.objects.length : undefined;
  const members = `${figure(countOf("true"))}${total === undefined ? "" : ` of ${figure(total)}`} true`;
  return { members, tone: countOf("true") > 0 ? "good" : "neutral" };
}
