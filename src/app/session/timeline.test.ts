import { expect, test } from "vitest";
import { writeEventLog } from "../../formats";
import { emptyApp } from "../app.testkit";
import { importRecording } from "../import/import-recording";
import { writeFiles } from "../project/editing";
import { addProject } from "../project/library";
import { inTurn } from "./actions";
import { goToHit, setQuery, useTimeline } from "./timeline";
import { currentBench } from "./workbench";

test("Enter goes to a hit even if the rules change just as the search ends", async () => {
  const { app } = await emptyApp();
  await addProject(app, "mine", { kind: "new" }, []);
  const events = ["hay", "needle", "hay"].map((value, at) => ({ at, type: "observe", key: "found", value }));
  await importRecording(app, [{ path: "a.jsonl", blob: new Blob([writeEventLog(events)]) }]);
  let release: () => void;
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  void inTurn(app, () => held);
  const edited = writeFiles(app, "typing", () => ({
    "world.yaml": new TextEncoder().encode("version: 1\nfacts: { found: { valid_for: 1s } }\n"),
  }));
  setQuery(app, "needle");
  const gone = goToHit(app, 1);
  await expect.poll(() => useTimeline.of(app).getState().search?.isDone, { timeout: 60_000 }).toBe(true);
  release();
  await Promise.all([edited, gone]);
  expect(currentBench(app).world.position).toBe(2);
});
