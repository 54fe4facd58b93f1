import { pushSubGoal } from "../../app/context";
import { currentBench } from "../../app/workbench";
import { typedGoal } from "../shell/GoalPicker";
import { ask } from "../widgets/Question";

export async function askForSubGoal(): Promise<void> {
  const read = (text: string): ReturnType<typeof typedGoal> => typedGoal(currentBench().project, text);
  const check = (text: string): string | undefined => {
    const goal = read(text);
    return goal.ok ? undefined : goal.problem;
  };
  const answer = await ask({
    title: "Push a sub-goal",
    description: "The present goal and the model's notes wait in R_CallStack until you pop this one.",
    verb: "Push",
    field: { label: "A fact, or a condition such as battery >= 80", initial: "", check },
  });
  const goal = answer === undefined ? undefined : read(answer);
  if (goal?.ok) await pushSubGoal(goal.value);
}
