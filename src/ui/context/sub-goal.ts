import type { App } from "../../app/app";
import { pushSubGoal } from "../../app/model/context";
import { askForCondition } from "../widgets/ask-for-condition";

export async function askForSubGoal(app: App): Promise<void> {
  const description = "The present goal and the model's notes wait in R_CallStack until you pop this one.";
  const goal = await askForCondition(
    app,
    { title: "Push a sub-goal", description, verb: "Push" },
    { label: "A fact, or a condition such as battery >= 80", initial: "" },
  );
  if (goal) await pushSubGoal(app, goal);
}
