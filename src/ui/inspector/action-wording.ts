import { MOST_READY } from "../../app/advice/skill-status";
import { actionCountOf, figure, type Skill } from "../../model";
import { plural } from "../widgets/wording";

export const describeActionCount = (skill: Skill): string => plural(actionCountOf(skill), "action");

export function describeReadyCount(skill: Skill, ready: number): string {
  if (ready > MOST_READY) return `over ${figure(MOST_READY)} ready`;
  const total = actionCountOf(skill);
  // A larger total would not fit on a card.
  return total < 1000 ? `${ready} of ${total} ready` : `${figure(ready)} ready`;
}
