// What the user can do to kinds, objects and parameters. Each is one step of the undo history.
import type { App } from "../../app/app";
import { edit } from "../../app/project/editing";
import { currentBench } from "../../app/session/workbench";
import { describeError } from "../../app/shell/notices";
import { type ObjectEdit, parseLiteral, type Value } from "../../model";
import { holdingStill } from "../graph/layout/arrangement";
import { ask, type Question } from "../widgets/Question";

export const editObjects = (app: App, label: string, edits: ObjectEdit[]): Promise<void> =>
  holdingStill(app, () => edit(app, label, edits));

/** Names with commas between them. */
export const objectsIn = (text: string): Value[] =>
  text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean)
    .map(parseLiteral);

/** Asks again, with the reason, for as long as the answer is refused. */
async function askAndApply(
  app: App,
  question: Question & Required<Pick<Question, "field">>,
  apply: (answer: string) => Promise<void>,
): Promise<void> {
  const answer = await ask(app, question);
  if (answer === undefined) return;
  await apply(answer).catch((error: unknown) => {
    const check = (typed: string): string | undefined => (typed === answer ? describeError(error) : undefined);
    return askAndApply(app, { ...question, field: { ...question.field, initial: answer, check } }, apply);
  });
}

export function askToRenameObjects(app: App, op: "rename-kind" | "rename-object", name: string): Promise<void> {
  const description = "It changes in every file that uses it. Recorded sessions keep working.";
  const title = `Rename ${op === "rename-kind" ? "the kind " : ""}${name}`;
  return askAndApply(app, { title, description, verb: "Rename", field: { label: "New name", initial: name } }, (to) =>
    editObjects(app, `renaming ${name}`, [{ op, name, to }]),
  );
}

export function askToAddKind(app: App): Promise<void> {
  const question = {
    title: "Add a kind of object",
    description: "Such as room or parcel. Its objects come next.",
    verb: "Add",
    field: { label: "Name", initial: "" },
  };
  return askAndApply(app, question, async (of) => {
    if (currentBench(app).project.objects.has(of)) throw new Error(`There is already a kind named ${of}.`);
    await editObjects(app, `adding the kind ${of}`, [{ op: "add-objects", of, objects: [] }]);
  });
}

export const addObjects = (app: App, of: string, text: string): Promise<void> =>
  editObjects(app, `adding ${text}`, [{ op: "add-objects", of, objects: objectsIn(text) }]);

export const removeObject = (app: App, of: string, name: string): Promise<void> =>
  editObjects(app, `deleting ${name}`, [{ op: "remove-object", of, name }]);

export const removeKind = (app: App, name: string): Promise<void> =>
  editObjects(app, `deleting the kind ${name}`, [{ op: "remove-kind", name }]);
