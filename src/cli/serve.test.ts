import { spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

vi.mock("node:child_process", () => ({ spawn: vi.fn(() => Object.assign(new EventEmitter(), { unref: vi.fn() })) }));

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

test.each(["agent", "run.jsonl"])(
  "the browser is started on %s without the token, by a one-time address",
  async (path) => {
    const log = '{"at":1,"type":"observe","key":"lit"}\n';
    const top = folderWith({ "web/index.html": "<p>page", "agent/SKILL.md": "", "run.jsonl": log });
    const { out } = await worldbench([join(top, path), "--port", "0"], join(top, "web"));
    const printed = new URL(/http:\S+/.exec(out)?.[0] ?? "");
    const commandLine = vi.mocked(spawn).mock.lastCall[1];
    expect(commandLine.join(" ")).not.toContain(printed.hash.split("=")[1]);
    const visit = (address = commandLine.at(-1)) => fetch(address, { redirect: "manual" });
    expect((await visit(`${printed.origin}/open/guess`)).status).toBe(410);
    expect(new URL((await visit()).headers.get("location"), printed.origin).href).toBe(printed.href);
    const again = await visit();
    expect([again.status, again.headers.get("location")]).toEqual([410, null]);
  },
);

test("does not move to another port", async () => {
  const { url, webRoot } = await start();
  const second = await worldbench(["--port", url.port, "--no-open"], webRoot);
  expect(second).toMatchObject({ code: 2, out: "", err: expect.stringContaining(`port ${url.port} is in use`) });
});

test("says so when the page is not built", async () => {
  expect((await worldbench(["--port", "0", "--no-open"], folderWith({}))).err).toContain("npm run build");
});
