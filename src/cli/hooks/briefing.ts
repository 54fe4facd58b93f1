import { PlannedWorld } from "../../context";
import { stateRegister } from "../../context/registers";
import { type Instant, type Project, spellOut } from "../../model";
import { describeWait } from "../../planner";
import { allHold, loggedActionKey, type World, worldAt } from "../../world";

const STEPS_SHOWN = 8;
/** Near enough for a budget, and the tokenizer would take longer to load than all the rest of a hook. */
const CHARACTERS_PER_TOKEN = 3;

function wayOn({ project, world, goal, plan }: PlannedWorld): string[] {
  if (!plan) return [];
  const stated = `Goal: ${goal.map((condition) => spellOut(condition, goal.length > 1)).join(", ")}`;
  if (allHold(project, world, goal)) return [`${stated}. It holds now.`];
  const [next, ...later] = plan.steps.slice(0, STEPS_SHOWN).map((step) => {
    const wait = step.waitMs > 0 ? `${describeWait(step.waitMs, step.awaits)}, then ` : "";
    return wait + loggedActionKey(project, step);
  });
  const wait = plan.finalWaitMs > 0 ? describeWait(plan.finalWaitMs, plan.finalAwaits) : "none is known";
  return [stated, `Next step: ${next ?? wait}`, ...(later.length > 0 ? [`Then: ${later.join(", ")}`] : [])];
}

/** The goal, the next step and the state, for a model that has just started or has lost its history. */
export function briefing(project: Project, world: World, now: Instant): string {
  const planned = new PlannedWorld(project, worldAt(project, world, now));
  const { text } = stateRegister(planned, ({ length }) => Math.ceil(length / CHARACTERS_PER_TOKEN));
  return [
    "Worldbench guards this session. It refuses a call whose conditions do not hold, and says what to do first.",
    ...wayOn(planned),
    text.replace("[R_State]", "State:").trimEnd(),
  ].join("\n");
}
