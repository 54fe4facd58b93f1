import { currentBench } from "../../../app/session/workbench";
import { notify } from "../../../app/shell/notices";
import { withProgress } from "../../../app/shell/progress";
import { showScenario } from "../../../app/shell/screen";
import { figure } from "../../../model";
import { sessionWorker } from "../../../workers/session/session-client";
import { keepAsScenario } from "../../../workers/simulation/simulation-client";
import { createFile, problemWithPath } from "../../editor/item-questions";
import { ask } from "../../widgets/Question";

const MOST_EVENTS = 2000;

const pathOf = (name: string): string => `scenarios/${name.replace(/\.scenario\.ya?ml$/i, "")}.scenario.yaml`;

const problemWithName = (name: string): string | undefined =>
  /[\\/:*?"<>|]|^\./.test(name)
    ? "The name is also a file's, so it cannot start with a dot or hold any of \\ / : * ? \" < > |"
    : problemWithPath(pathOf(name));

async function askForPath(title: string, description: string, usual: string): Promise<string | undefined> {
  let initial = usual;
  for (let number = 2; problemWithName(initial); number++) initial = `${usual}-${number}`;
  const name = await ask({
    title,
    description,
    verb: "Create",
    field: { label: "Name", initial, check: problemWithName },
  });
  return name && pathOf(name.normalize("NFC"));
}

async function create(path: string, text: string): Promise<void> {
  await createFile(path, text);
  showScenario(path, "setup");
}

export async function askForNewScenario(): Promise<void> {
  const description = "It starts with a sensor for each declared fact and a failure rate for each skill.";
  const path = await askForPath("New scenario for this project", description, "everyday");
  if (!path) return;
  const { starterScenario } = await import("../../../simulation/drafting/starter");
  const { project, world } = currentBench();
  // Not a trigger's goal, which is only a detour.
  const chosen = world.goals.findLast(({ trigger }) => trigger === undefined)?.conditions;
  await create(path, starterScenario(project, chosen?.length ? chosen : project.goal));
}

export async function askToKeepAsScenario(): Promise<void> {
  const { files, world } = currentBench();
  if (world.position > MOST_EVENTS) {
    const [has, most] = [world.position, MOST_EVENTS].map(figure);
    throw new Error(
      `A scenario is kept from at most ${most} events, and this session has ${has} up to the playhead. Move the playhead back.`,
    );
  }
  const kept = await withProgress("Replaying the session", async ({ signal, report }) => {
    const events = (await sessionWorker.rows(1, world.position)).map(({ event }) => event);
    return keepAsScenario({ files, events, startedAt: world.startedAt }, report, signal);
  });
  const description = "What you sent up to the playhead is scripted, and the agent is expected to end as it did here.";
  const path = await askForPath("Keep this session as a scenario", description, "played-by-hand");
  if (!path) return;
  await create(path, kept.text);
  if (kept.differences.length === 0) notify("info", "The scenario replays this session step for step, and passes.");
  else notify("warning", ["The replay is not quite this session.", ...kept.differences].join("\n"));
}
