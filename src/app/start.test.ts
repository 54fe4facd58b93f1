import { expect, test, vi } from "vitest";
import { filesOf } from "../formats/edit/edit.testkit";
import { useGuidance } from "./advice/guidance";
import { openedApp } from "./app.testkit";
import { useHistory, writeFiles } from "./project/editing";
import { addProject } from "./project/library";
import { currentBench, useWorkbench } from "./session/workbench";
import { notify, useNotices } from "./shell/notices";
import { usePreferences } from "./shell/preferences";

const TEA = {
  "world.yaml": "version: 1\ngoal: [tea]\n",
  "brew/SKILL.md": "---\nname: brew\ndescription: Brews.\npostconditions: [tea]\n---\n",
};
const advised = (app) => vi.waitUntil(() => useGuidance.of(app).getState().next, { timeout: 60_000 });

test("two apps run side by side, and share nothing", async () => {
  const [one, other] = await Promise.all([openedApp(), openedApp()]);
  const exampleAdvice = await advised(other.app);
  const exampleBench = currentBench(other.app);

  await addProject(one.app, "tea", { kind: "new" }, filesOf(TEA));
  await writeFiles(one.app, "typing", () => ({ "notes.md": new TextEncoder().encode("Mine.") }));
  notify(one.app, "warning", "Only here.");
  await expect.poll(() => advised(one.app), { timeout: 60_000 }).toBe("brew");

  const seenIn = async ({ app, database }) => ({
    projects: await database.projects.count(),
    edits: useHistory.of(app).getState().done.length,
    notices: useNotices.of(app).getState().notices.length,
  });
  expect(await seenIn(one)).toEqual({ projects: 2, edits: 1, notices: 1 });
  expect(await seenIn(other)).toEqual({ projects: 1, edits: 0, notices: 0 });
  expect(currentBench(other.app)).toBe(exampleBench);
  expect(await advised(other.app)).toBe(exampleAdvice);
  for (const { app } of [one, other]) {
    const { id } = currentBench(app).session;
    expect(app.location.hash).toContain(id);
    expect(app.localStorage.getItem(usePreferences.of(app).persist.getOptions().name)).toContain(id);
  }
});

test("an app that cannot start says why", async () => {
  const { app } = await openedApp({ isSecureContext: false });
  expect(useWorkbench.of(app).getState()).toMatchObject({
    bench: undefined,
    startFailure: expect.stringContaining("https"),
  });
});

test("a pasted link is followed even if the page has written its own address meanwhile", async () => {
  const { app } = await openedApp();
  const pasted = Object.assign(new Event("hashchange"), { newURL: "http://localhost/#session=elsewhere" });
  app.window.dispatchEvent(pasted);
  await vi.waitFor(() => expect(JSON.stringify(useNotices.of(app).getState())).toContain("is not stored"), 10_000);
});
