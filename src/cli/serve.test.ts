import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

async function start(): Promise<{ url: URL; webRoot: string }> {
  const webRoot = join(folderWith({ "web/index.html": "<p>page", "web/app.js": "", "beside.txt": "" }), "web");
  const { out } = await worldbench(["--port", "0", "--no-open"], webRoot);
  return { url: new URL(/http:\S+/.exec(out)?.[0] ?? ""), webRoot };
}

/** `fetch` would tidy the path and set the Host header itself. */
const statusOf = (url: URL, path: string, host = url.host): Promise<number | undefined> =>
  new Promise((resolve, reject) => {
    get(url, { path, headers: { host } }, (response) => resolve(response.resume().statusCode)).on("error", reject);
  });

test("serves the page on loopback, and nothing else", async () => {
  const { url } = await start();
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toBe("<p>page");
  expect((await fetch(new URL("app.js", url))).headers.get("content-type")).toContain("javascript");
  expect((await fetch(url, { method: "POST" })).status).toBe(405);
  for (const path of ["/../beside.txt", "/%2e%2e/beside.txt", "/%", "/%00"])
    expect(await statusOf(url, path)).toBe(404);
  expect(await statusOf(url, "/", "elsewhere.example")).toBe(403);
});

test("does not move to another port", async () => {
  const { url, webRoot } = await start();
  const second = await worldbench(["--port", url.port, "--no-open"], webRoot);
  expect(second).toMatchObject({ code: 2, out: "", err: expect.stringContaining(`port ${url.port} is in use`) });
});

test("says so when the page is not built", async () => {
  expect((await worldbench(["--port", "0", "--no-open"], folderWith({}))).err).toContain("npm run build");
});
