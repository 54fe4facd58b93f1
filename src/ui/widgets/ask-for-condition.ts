import type { App } from "../../app/app";
import { typedGoal } from "../../app/session/goal";
import { currentBench } from "../../app/session/workbench";
import { type Condition, hasPlaceholder, type Parsed } from "../../model";
import { ask, type Question } from "./Question";

/** Undefined if the user backs out. The answer may hold `{kind}` if the initial text does. */
export async function askForCondition(
  app: App,
  question: Omit<Question, "field">,
  field: { label: string; initial: string },
): Promise<Condition | undefined> {
  const read = (text: string): Parsed<Condition> =>
    typedGoal(currentBench(app).project, text, hasPlaceholder(field.initial));
  const check = (text: string): string | undefined => {
    const condition = read(text);
    return condition.ok ? undefined : condition.problem;
  };
  const answer = await ask(app, { ...question, field: { ...field, check } });
  const condition = answer === undefined ? undefined : read(answer);
  return condition?.ok ? condition.value : undefined;
}
