import { appendFileSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { basename, dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { defaultStateFolder, guardedLogPath } from "../node/state-folder";
import { folderWith, worldbench } from "./cli.testkit";

const LINE = '{"at":1,"type":"message","role":"user","text":"Ship\\n it."}\n';

async function start() {
  const root = folderWith({ "web/index.html": "", "rules/world.yaml": "version: 2\n", "beside.jsonl": LINE });
  const [project, state] = [join(root, "rules"), join(root, "state")];
  const { out } = await worldbench([project, "--state", state, "--port", "0", "--no-open"], join(root, "web"));
  const [origin, token] = /(http:\S+)#token=(\w+)/.exec(out).slice(1);
  const ask = (path = "", headers = {}, method = "GET") =>
    fetch(`${origin}guard${path}`, { method, headers: { Authorization: `Bearer ${token}`, ...headers } });
  const logOf = (id: string, guarded = { project, state }) => {
    const path = guardedLogPath(guarded, { client: "codex", id });
    writeFileSync(path, LINE);
    return path;
  };
  return { root, state, origin, token, ask, logOf };
}

test("lists sessions as they come, and gives only their whole lines", async () => {
  const { ask, logOf } = await start();
  expect((await (await ask()).json()).sessions).toEqual([]);
  const path = logOf("a");
  const log = basename(path);
  appendFileSync(path, `{"at":2,"type":"message","text":"${"x".repeat(40_000)}`);
  expect((await (await ask()).json()).sessions).toMatchObject([
    { log, title: "Ship it.", client: "Codex", isLive: true },
  ]);
  expect((await (await ask(`/${log}`)).json()).files).toMatchObject([{ path: log, size: LINE.length }]);
  expect(await (await ask(`/${log}?path=${log}&from=0&to=99999`)).text()).toBe(LINE);
});

test("gives that project's logs to its own page, and nothing else to anyone", async () => {
  const { root, state, origin, token, ask, logOf } = await start();
  const [own, other] = [logOf("a"), logOf("b", { state })];
  symlinkSync(join(root, "beside.jsonl"), join(dirname(own), "codex.link.events.jsonl"));
  expect((await (await ask()).json()).sessions).toHaveLength(1);
  const about = basename(own).replace("events.jsonl", "about.json");
  for (const name of [
    basename(other),
    encodeURIComponent(relative(dirname(own), other)),
    "codex.link.events.jsonl",
    about,
  ])
    expect((await ask(`/${name}?path=x&from=0&to=9`)).status, name).toBe(422);
  for (const path of ["", `/${basename(own)}`]) {
    expect((await ask(path, { Authorization: "" })).status).toBe(401);
    expect((await ask(path, { Origin: "http://elsewhere.example" })).status).toBe(403);
    expect((await ask(path, {}, "PUT")).status).toBe(405);
    const headers = { host: "elsewhere.example", authorization: `Bearer ${token}` };
    const response = await new Promise((resolve) => get(`${origin}guard${path}`, { headers }, resolve));
    expect(response.resume().statusCode).toBe(403);
  }
});

test.each([
  ["rules --follow nowhere.jsonl", "no such file"],
  ["run.jsonl --follow run.jsonl", "is not a project"],
  ["run.jsonl --state state", "--state is for a project"],
])("refuses %s", async (line, cause) => {
  const root = folderWith({ "rules/world.yaml": "version: 2\n", "run.jsonl": LINE });
  const args = line.split(" ").map((word) => (word.startsWith("-") ? word : join(root, word)));
  expect(await worldbench(args)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
});

test("tests have a state folder that is not the user's", () => {
  expect(defaultStateFolder()).toContain("worldbench-test-state");
});
