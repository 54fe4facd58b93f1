import { readFileSync } from "node:fs";
import { join } from "node:path";
import codingAgent from "virtual:example/coding-agent";
import { expect, test } from "vitest";
import { filesOf } from "../../formats/edit/edit.testkit";
import { readDrafts } from "../../store";
import { emptyApp } from "../app.testkit";
import { openSession } from "../session/actions";
import { currentBench } from "../session/workbench";
import { upgradeBuiltInRules } from "./built-in-rules";

const RELEASED = readFileSync(join(import.meta.dirname, "../../../e2e/fixtures/built-in-rules-0.1.yaml"), "utf8");
const EXAMPLE = { kind: "example", example: "coding-agent" };

async function upgraded(origin, rules) {
  const { app, database } = await emptyApp();
  const { library } = app.workers;
  const project = await library.addProject(
    "Coding agent",
    origin,
    filesOf({ "world.yaml": rules, "notes.md": "Mine." }),
  );
  const session = await library.addSession(project.id, "Earlier", [{ at: 0, type: "tick" }]);
  await upgradeBuiltInRules(app);
  async function texts(isAsRecorded) {
    await openSession(app, session.id, {}, isAsRecorded);
    return Object.fromEntries(
      currentBench(app).files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]),
    );
  }
  return { now: await texts(false), asRecorded: await texts(true), drafts: await readDrafts(database, project) };
}

test("the unedited rules of version 0.1 become today's, and a session keeps those that it was recorded under", async () => {
  expect(await upgraded(EXAMPLE, RELEASED)).toEqual({
    now: { "world.yaml": new Map(codingAgent).get("world.yaml"), "notes.md": "Mine." },
    asRecorded: { "world.yaml": RELEASED, "notes.md": "Mine." },
    drafts: [],
  });
});

test.each([
  ["edited rules", EXAMPLE, `${RELEASED}# Ours.\n`],
  ["the user's own copy", { kind: "copy" }, RELEASED],
])("%s stay", async (_, origin, rules) => {
  expect((await upgraded(origin, rules)).now["world.yaml"]).toBe(rules);
});
