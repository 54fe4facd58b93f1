import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readProject } from "../formats";
import { runScenario } from "../simulation";
import { openDatabase } from "../store";
import { ExportHost } from "../workers/session/export-host";
import { LibraryHost } from "../workers/session/library-host";
import { SessionHost } from "../workers/session/session-host";
import { folderWith, worldbench } from "./cli.testkit";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const TEXTS = {
  "world.yaml": "goal: [x]\nfacts: { login: { type: text } }\nskills: [{ name: go, postconditions: [x] }]",
  "a.scenario.yaml": `events: [{ at: 0s, type: observe, key: login, value: ${TOKEN} }]\nexpect: [{ never: login == ${TOKEN}, of: belief }]`,
};

async function exportedByPage() {
  const files = Object.entries(TEXTS).map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
  const project = readProject(files);
  const { events } = await runScenario(project, project.scenarios[0], 1);
  const database = openDatabase("masked-reports");
  const [library, sessions] = [new LibraryHost(database), new SessionHost(database)];
  const { id } = await library.addProject("p", { kind: "copy" }, files);
  await sessions.open((await library.addSession(id, "s", events)).id, false);
  return (await new ExportHost(sessions).write({ session: "whole" })).log.text();
}

test("a run's secret is masked in its JUnit report, and in its log exactly as the page masks it", async () => {
  const [folder, out] = [folderWith(TEXTS), folderWith({})];
  await worldbench(["test", folder, "--logs", out, "--junit", join(out, "junit.xml")]);
  const [log, junit] = ["a.seed-1.events.jsonl", "junit.xml"].map((name) => readFileSync(join(out, name), "utf8"));
  for (const text of [log, junit])
    expect([text.includes(TOKEN), text.includes("MASKED_SECRET_1")]).toEqual([false, true]);
  expect(log).toBe(await exportedByPage());
});
