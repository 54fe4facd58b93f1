import type { App } from "../../app/app";
import { edit, writeFiles } from "../../app/project/editing";
import { currentBench } from "../../app/session/workbench";
import { showFile, showForm, useScreen } from "../../app/shell/screen";
import { roleOf } from "../../formats";
import { ask } from "../widgets/Question";

/** A trigger cannot be read without a cause and a module, so it starts with a signal of its own name. */
const STARTING_FIELDS = {
  trigger: (name: string) => ({ on: name, wake: "llm" }),
  view: () => ({ relevant_to: "goal" }),
};

export async function askToAdd(app: App, kind: "trigger" | "view"): Promise<void> {
  const check = (typed: string): string | undefined =>
    currentBench(app).project[`${kind}s`].some(({ name }) => name === typed)
      ? `There is already a ${kind} named ${typed}.`
      : undefined;
  const answer = await ask(app, { title: `Add a ${kind}`, verb: "Add", field: { label: "Name", initial: "", check } });
  if (answer === undefined) return;
  const name = answer.normalize("NFC");
  await edit(app, `adding the ${kind} ${name}`, [{ op: "add", kind, name, fields: STARTING_FIELDS[kind](name) }]);
  showForm(app, { kind, id: name });
}

export function problemWithPath(app: App, path: string): string | undefined {
  const paths = currentBench(app).files.map((file) => file.path);
  if (/[\\:*?"<>|]/.test(path) || path.split("/").some((part) => ["", ".", ".."].includes(part))) {
    return "Write a path inside the project, with / between its folders.";
  }
  const isWorld = path === "world.yaml";
  if (!isWorld && roleOf(path) !== "scenario" && !(roleOf(path) === "skill" && path.endsWith("/SKILL.md"))) {
    return "Write world.yaml, a skill such as water-beds/SKILL.md, or a scenario such as scenarios/dry.scenario.yaml.";
  }
  const taken = paths.find((held) =>
    isWorld ? /^world\.(ya?ml|json)$/i.test(held) : held.toLowerCase() === path.toLowerCase(),
  );
  return taken && `The project already has ${taken}.`;
}

function startingText(path: string): string {
  const folder = path.split("/").at(-2);
  if (folder === undefined || roleOf(path) === "scenario") return "version: 1\n";
  const name = /^[a-z][a-z\d-]*$/.test(folder) ? folder : JSON.stringify(folder);
  return `---\nname: ${name}\ndescription: Say what it does, and when to use it.\n---\n\n`;
}

export function createFile(app: App, path: string, text: string): Promise<void> {
  return writeFiles(app, `creating ${path}`, () => {
    const problem = problemWithPath(app, path);
    if (problem) throw new Error(problem);
    return { [path]: new TextEncoder().encode(text) };
  });
}

export async function askForNewFile(app: App): Promise<void> {
  const initial = problemWithPath(app, "world.yaml") ? "new-skill/SKILL.md" : "world.yaml";
  const path = await ask(app, {
    title: "New file",
    description:
      "world.yaml holds the goal, facts, triggers and views. A SKILL.md holds one skill, and a .scenario.yaml one scenario.",
    verb: "Create",
    field: { label: "Path", initial, check: (path) => problemWithPath(app, path) },
  });
  if (path === undefined) return;
  await createFile(app, path, startingText(path));
  showFile(app, { file: path, line: 1 });
}

export async function askToDeleteFile(app: App, path: string): Promise<void> {
  const description = "Whatever it declares leaves the project. Undo brings it back.";
  if ((await ask(app, { title: `Delete ${path}?`, description, verb: "Delete" })) === undefined) return;
  await writeFiles(app, `deleting ${path}`, () => ({ [path]: null }));
  if (useScreen.of(app).getState().openFile?.file === path) showFile(app, undefined);
}
