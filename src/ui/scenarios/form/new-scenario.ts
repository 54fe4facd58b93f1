import type { App } from "../../../app/app";
import { currentBench } from "../../../app/session/workbench";
import { notify } from "../../../app/shell/notices";
import { withProgress } from "../../../app/shell/progress";
import { showScenario } from "../../../app/shell/screen";
import { figure } from "../../../model";
import { keepAsScenario } from "../../../workers/simulation/simulation-client";
import { createFile, problemWithPath } from "../../editor/item-questions";
import { ask } from "../../widgets/Question";

const MOST_EVENTS = 2000;

const pathOf = (name: string): string => `scenarios/${name.replace(/\.scenario\.ya?ml$/i, "")}.scenario.yaml`;

const problemWithName = (app: App, name: string): string | undefined =>
  /[\\/:*?"<>|]|^\./.test(name)
    ? "The name is also a file's, so it cannot start with a dot or hold any of \\ / : * ? \" < > |"
    : problemWithPath(app, pathOf(name));

async function askForPath(app: App, title: string, description: string, usual: string): Promise<string | undefined> {
  let initial = usual;
  for (let number = 2; problemWithName(app, initial); number++) initial = `${usual}-${number}`;
  const name = await ask(app, {
    title,
    description,
    verb: "Create",
    field: { label: "Name", initial, check: (name) => problemWithName(app, name) },
  });
  return name && pathOf(name.normalize("NFC"));
}

async function create(app: App, path: string, text: string): Promise<void> {
  await createFile(app, path, text);
  showScenario(app, path, "setup");
}

export async function askForNewScenario(app: App): Promise<void> {
  const description = "It starts with a sensor for each declared fact and a failure rate for each skill.";
  const path = await askForPath(app, "New scenario for this project", description, "everyday");
  if (!path) return;
  const { starterScenario } = await import("../../../simulation/drafting/starter");
  const { project, world } = currentBench(app);
  // Not a trigger's goal, which is only a detour.
  const chosen = world.goals.findLast(({ trigger }) => trigger === undefined)?.conditions;
  await create(app, path, starterScenario(project, chosen?.length ? chosen : project.goal));
}

export async function askToKeepAsScenario(app: App): Promise<void> {
  const { files, world } = currentBench(app);
  if (world.position > MOST_EVENTS) {
    const [has, most] = [world.position, MOST_EVENTS].map(figure);
    throw new Error(
      `A scenario is kept from at most ${most} events, and this session has ${has} up to the playhead. Move the playhead back.`,
    );
  }
  const kept = await withProgress(app, "Replaying the session", async ({ signal, report }) => {
    const events = (await app.workers.session.rows(1, world.position)).map(({ event }) => event);
    return keepAsScenario(app.startWorker, { files, events, startedAt: world.startedAt }, report, signal);
  });
  const description = "What you sent up to the playhead is scripted, and the agent is expected to end as it did here.";
  const path = await askForPath(app, "Keep this session as a scenario", description, "played-by-hand");
  if (!path) return;
  await create(app, path, kept.text);
  if (kept.differences.length === 0)
    notify(app, "info", "The scenario replays this session step for step, and passes.");
  else notify(app, "warning", ["The replay is not quite this session.", ...kept.differences].join("\n"));
}
