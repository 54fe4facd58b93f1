import { appendFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, worldbench } from "./cli.testkit";

const LINE =
  '{"type":"user","sessionId":"run","uuid":"u","parentUuid":null,"message":{"role":"user","content":"Hi"}}\n';
const FILES = {
  "web/index.html": "",
  "run.jsonl": LINE,
  "run/subagents/agent-a.jsonl": LINE,
  "beside.txt": "not a recording",
  "empty.jsonl": "",
  "chat.json": '[{"role":"user","content":"Hi"},{"role":"assistant","content":"Hello"}]',
  "room.csv": "time,heat\n01/02/2024 10:00,1\n01/02/2024 11:00,2\n",
  "world.yaml": "version: 1\n",
};

async function start(name: string, ...flags: string[]) {
  const root = folderWith(FILES);
  const run = await worldbench([join(root, name), "--port", "0", "--no-open", ...flags], join(root, "web"));
  const [origin, token] = /(http:\S+)#recording=(\w+)/.exec(run.out)?.slice(1) ?? [];
  const ask = (query = "", headers = {}, method = "GET") =>
    fetch(`${origin}recording${query}`, { method, headers: { Authorization: `Bearer ${token}`, ...headers } });
  return { root, ask, ...run };
}

test("gives the recording's files as they grow, and no others", async () => {
  const { root, ask } = await start("run.jsonl", "--follow");
  symlinkSync(join(root, "beside.txt"), join(root, "run/subagents/agent-link.jsonl"));
  appendFileSync(join(root, "run.jsonl"), "more");
  expect(await (await ask()).json()).toMatchObject({
    isFollowed: true,
    files: [{ path: "run.jsonl", size: LINE.length + 4 }, { path: "run/subagents/agent-a.jsonl" }],
  });
  expect(await (await ask(`?path=run.jsonl&from=${LINE.length}&to=9999`)).text()).toBe("more");
  for (const path of ["beside.txt", "run/subagents/agent-link.jsonl", "run/../beside.txt"])
    expect((await ask(`?path=${path}&from=0&to=9`)).status).toBe(422);
  expect((await ask("?path=run.jsonl&from=-1&to=9")).status).toBe(422);
  expect((await ask("", { Authorization: "Bearer other" })).status).toBe(401);
  expect((await ask("", { Origin: "http://elsewhere.example" })).status).toBe(403);
  expect((await ask("", {}, "PUT")).status).toBe(405);
});

test.each([
  ["beside.txt", [], "not an event log"],
  ["empty.jsonl", [], "is empty"],
  ["chat.json", ["--follow"], "without --follow"],
  ["room.csv", ["--follow"], "without --follow"],
  ["world.yaml", ["--follow"], "is a project"],
])("refuses %s %s", async (name, flags, cause) => {
  expect(await start(name, ...flags)).toMatchObject({ code: 2, out: "", err: expect.stringContaining(cause) });
});

test("leaves unclear dates to the page, waits for an empty file, and opens a project file as a project", async () => {
  expect((await start("room.csv")).out).toContain("#recording=");
  expect((await start("empty.jsonl", "--follow")).out).toContain("#recording=");
  expect((await start("world.yaml")).out).toContain("#token=");
});
