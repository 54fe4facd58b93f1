import { expect, onTestFinished, test, vi } from "vitest";
import { idleApp } from "../../app/app.testkit";
import { withProgress } from "../../app/shell/progress";
import { prepareForOffline } from "./offline";

test("the cache is filled only after the work that the user is waiting for", async () => {
  const app = idleApp();
  const fetched = [];
  vi.stubGlobal("fetch", async (path) => {
    fetched.push(path);
    return Response.json(["a.js", "b.js"], { headers: { Server: "worldbench" } });
  });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers().unstubAllGlobals());
  const reading = withProgress(app, "Reading", () => new Promise((resume) => setTimeout(resume, 5000)));
  const filling = prepareForOffline(app);
  await vi.advanceTimersByTimeAsync(4000);
  expect(fetched).toEqual(["assets.json"]);
  await vi.advanceTimersByTimeAsync(2000);
  await Promise.all([reading, filling]);
  expect(fetched).toEqual(["assets.json", "a.js", "b.js"]);
});
