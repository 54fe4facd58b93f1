import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readFrames, writeChanges } from "../formats";
import { LIMITS } from "../model";
import { folderWith, worldbench } from "./cli.testkit";

const SKILL = "---\nname: a\n---\n";
const LOG = '{"at":1,"type":"observe","key":"lit"}\n';
const FILES = {
  "web/index.html": "<p>page",
  "outside/SKILL.md": "outside",
  "agent/a/SKILL.md": SKILL,
  "agent/run.jsonl": LOG,
  "agent/settings.json": '{"private":true}',
  "agent/.env": "PRIVATE=1",
  "agent/.git/notes.md": "git's own",
  "agent/node_modules/b/SKILL.md": SKILL,
};

const bytes = (text: string | null) => (text === null ? null : Buffer.from(text));
const changesOf = (...changes: [string, string | null, string | null][]) =>
  writeChanges(changes.map(([path, before, after]) => ({ path, before: bytes(before), after: bytes(after) })));

async function start(target = "agent", top = fs.realpathSync(folderWith(FILES))) {
  const at = (path: string) => join(top, "agent", path);
  const { out } = await worldbench([join(top, target), "--port", "0", "--no-open"], join(top, "web"));
  const url = new URL(/http:\S+/.exec(out)?.[0] ?? "");
  const authorization = `Bearer ${new URLSearchParams(url.hash.slice(1)).get("token")}`;
  const ask = (init: RequestInit = {}, query = "") =>
    fetch(new URL(`folder${query}`, url), { ...init, headers: { authorization, ...init.headers } });
  const list = async () => (await ask()).json();
  const read = async (path: string) => {
    const frame = Buffer.from(await (await ask({ method: "POST", body: path })).arrayBuffer());
    return frame.readInt32BE() < 0 ? null : String(frame.subarray(4));
  };
  const save = async (...changes) => (await ask({ method: "PUT", body: changesOf(...changes) })).status;
  const write = (path: string, before: string | null, after: string | null) => save([path, before, after]);
  return {
    url,
    authorization,
    at,
    ask,
    list,
    read,
    save,
    write,
    text: (path: string) => fs.readFileSync(at(path), "utf8"),
  };
}

describe("reading", () => {
  test("offers project and session files, and nothing else", async () => {
    const { at, list, read } = await start();
    const files = [{ path: "a/SKILL.md" }, { path: "run.jsonl" }];
    expect(await list()).toMatchObject({ path: at(""), name: "agent", files, leftOut: [] });
    expect([await read("a/SKILL.md"), await read("run.jsonl")]).toEqual([SKILL, LOG]);
    for (const path of ["settings.json", ".env", "a", "gone.md"]) expect(await read(path), path).toBeNull();
  });

  test("for the zip, offers what is in skills' folders, but for what looks private", async () => {
    const kept = { "a/data/rows.csv": "1,2", "a/run.py": "print()", ".claude/skills/c/go.sh": "go" };
    const others = {
      ".claude/skills/c/SKILL.md": SKILL,
      ".gitignore": ".claude/\nlocal.*\n",
      "src/keys.ts": "private",
    };
    const withheld = { "a/.env": "private", "a/deploy.pem": "private", "a/local.json": "private" };
    const files = Object.entries({ ...kept, ...others, ...withheld }).map(([path, text]) => [`agent/${path}`, text]);
    const { at, ask, read } = await start(
      "agent",
      fs.realpathSync(folderWith({ ...FILES, ...Object.fromEntries(files) })),
    );
    fs.symlinkSync("../.env", at("a/linked.txt"));
    const frames = readFrames(new Uint8Array(await (await ask({}, "/resources")).arrayBuffer()));
    const [index, ...texts] = frames.map((frame) => String(Buffer.from(frame)));
    const { paths, leftOut } = JSON.parse(index);
    expect(Object.fromEntries(paths.map((path, place) => [path, texts[place]]))).toEqual(kept);
    expect(leftOut.map(({ path }) => path).sort()).toEqual([...Object.keys(withheld), "a/linked.txt"].sort());
    expect(await read("a/run.py")).toBeNull();
  });

  test("a project file stands for its folder", async () => {
    const { at, list } = await start("agent/a/SKILL.md");
    expect(await list()).toMatchObject({ path: at("a"), files: [{ path: "SKILL.md" }] });
  });

  test("a save by renaming changes the stamp, even with the same size and time", async () => {
    const { at, list } = await start();
    fs.writeFileSync(at("a/new"), SKILL.toUpperCase());
    for (const path of ["a/new", "a/SKILL.md"]) fs.utimesSync(at(path), 1, 1);
    const [before] = (await list()).files;
    expect((await list()).files[0]).toEqual(before);
    fs.renameSync(at("a/new"), at("a/SKILL.md"));
    expect((await list()).files[0].stamp).not.toBe(before.stamp);
  });

  test("names what it leaves out, but not links to what it lists anyway", async () => {
    const { at, list, read } = await start();
    for (const [link, target] of Object.entries({ out: "../outside", alias: "a", "SKILL.md": "a/SKILL.md", me: "me" }))
      fs.symlinkSync(target, at(link));
    fs.writeFileSync(at("huge.md"), Buffer.alloc(LIMITS.projectFileBytes + 1));
    expect((await list()).leftOut).toEqual([
      { path: "huge.md", reason: "over the limit of 20 MB" },
      { path: "out", reason: expect.stringContaining("symbolic link") },
    ]);
    expect(await read("huge.md")).toBeNull();
  });

  test("a folder that has gone is not an empty one, and is not made again", async () => {
    const { at, ask, write } = await start();
    fs.rmSync(at(""), { recursive: true });
    expect([(await ask()).status, await write("world.yaml", null, "")]).toEqual([422, 422]);
    expect(fs.existsSync(at(""))).toBe(false);
  });
});

describe("writing", () => {
  test("replaces a file whole, keeps its mode and leaves nothing behind", async () => {
    const { at, write, text } = await start();
    fs.chmodSync(at("a/SKILL.md"), 0o660);
    const { ino } = fs.statSync(at("a/SKILL.md"));
    expect(await write("a/SKILL.md", SKILL, "né\r\n")).toBe(204);
    expect([text("a/SKILL.md"), fs.readdirSync(at("a"))]).toEqual(["né\r\n", ["SKILL.md"]]);
    const status = fs.statSync(at("a/SKILL.md"));
    expect([status.mode & 0o777, status.ino === ino]).toEqual([0o660, false]);
    expect([await write("b c/技?#%/SKILL.md", null, "b"), text("b c/技?#%/SKILL.md")]).toEqual([204, "b"]);
  });

  test("only over what the page last saw", async () => {
    const { ask, write, text } = await start();
    expect(await write("a/SKILL.md", "older", "mine")).toBe(412);
    expect(await write("a/SKILL.md", null, "mine")).toBe(412);
    expect(await write("a/SKILL.md", "older", null)).toBe(412);
    expect(await write("gone/SKILL.md", SKILL, "mine")).toBe(412);
    expect((await ask({ method: "PUT", body: "mine" })).status).toBe(422);
    expect(text("a/SKILL.md")).toBe(SKILL);
    const rivals = await Promise.all(["one", "two"].map((body) => write("a/SKILL.md", SKILL, body)));
    expect(rivals.sort()).toEqual([204, 412]);
  });

  test("keeps a hard link", async () => {
    const { at, write, text } = await start();
    fs.linkSync(at("a/SKILL.md"), at("twin"));
    expect([await write("a/SKILL.md", SKILL, "short"), text("twin")]).toEqual([204, "short"]);
  });

  test("all of a save or none", async () => {
    const { at, save, text } = await start();
    const names = fs.readdirSync(at(""));
    expect(await save(["a/SKILL.md", SKILL, "mine"], ["b.md", "older", "mine"])).toBe(412);
    // The second can only fail once the first has been written.
    expect(await save(["a/SKILL.md", SKILL, "mine"], ["b.md", null, "b"], ["b.md/c.md", null, "c"])).toBe(422);
    expect([text("a/SKILL.md"), fs.readdirSync(at(""))]).toEqual([SKILL, names]);
  });

  test("the next run takes back a save in which the command was killed, and clears up after it", async () => {
    const top = fs.realpathSync(folderWith({ ...FILES, "agent/a/SKILL.md": "new", "agent/b.md": "old" }));
    fs.writeFileSync(
      join(top, "agent/.worldbench-save.tmp"),
      changesOf(["a/SKILL.md", SKILL, "new"], ["b.md", "old", "new"]),
    );
    fs.writeFileSync(join(top, `agent/a/.worldbench-${randomUUID()}.tmp`), "ne");
    const { at, text } = await start("agent", top);
    expect([text("a/SKILL.md"), text("b.md")]).toEqual([SKILL, "old"]);
    expect(fs.readdirSync(at(""), { recursive: true }).filter((path) => path.endsWith(".tmp"))).toEqual([]);
  });

  test("only project files, within the limit", async () => {
    const { at, write } = await start();
    expect(await write("run.jsonl", LOG, null)).toBe(422);
    expect(await write("setup.sh", null, "")).toBe(422);
    expect(await write("b.md", null, "b".repeat(LIMITS.projectFileBytes + 1))).toBe(422);
    expect(["run.jsonl", "setup.sh", "b.md"].filter((path) => fs.existsSync(at(path)))).toEqual(["run.jsonl"]);
  });

  test("a skill's folder goes with it only if that leaves it empty", async () => {
    const { at, write } = await start();
    for (const path of ["b/c/SKILL.md", "a/notes.md"]) await write(path, null, SKILL);
    for (const path of ["b/c/SKILL.md", "a/SKILL.md"]) expect(await write(path, SKILL, null)).toBe(204);
    expect([fs.readdirSync(at("a")), fs.readdirSync(at("b"))]).toEqual([["notes.md"], []]);
  });
});

describe("guards", () => {
  test("nothing outside the folder is read, written or deleted", async () => {
    const { at, read, write, text } = await start();
    fs.symlinkSync("../outside", at("linked"));
    fs.symlinkSync("../outside/SKILL.md", at("link.md"));
    fs.symlinkSync("../outside/new.md", at("dangling.md"));
    const paths = ["../outside/SKILL.md", "a/../../outside/SKILL.md", at("../outside/SKILL.md"), "linked/SKILL.md"];
    paths.push("link.md", "dangling.md", "linked/new/SKILL.md", ".git/notes.md", ".GIT/notes.md", "", "a//SKILL.md");
    for (const path of paths) {
      expect(await read(path), path).toBeNull();
      const statuses = [
        await write(path, "outside", "x"),
        await write(path, null, "x"),
        await write(path, "outside", null),
      ];
      expect(statuses, path).toEqual([422, 422, 422]);
    }
    expect([fs.readdirSync(at("../outside")), text("../outside/SKILL.md")]).toEqual([["SKILL.md"], "outside"]);
  });

  test("a request needs this run's token, and the page's own Host and Origin", async () => {
    const [{ url, authorization }, other] = [await start(), await start()];
    // `fetch` would set the Host header itself.
    const statusWith = (headers: Record<string, string>) =>
      new Promise((resolve, reject) => {
        request(new URL("folder", url), { headers }, (response) => resolve(response.resume().statusCode))
          .on("error", reject)
          .end();
      });
    expect(await statusWith({ authorization, origin: url.origin })).toBe(200);
    expect(await statusWith({})).toBe(401);
    expect(await statusWith({ authorization: other.authorization })).toBe(401);
    for (const origin of [other.url.origin, "null"]) expect(await statusWith({ authorization, origin })).toBe(403);
    expect(await statusWith({ authorization, host: "elsewhere.example" })).toBe(403);
  });

  test("a request broken off halfway changes nothing", async () => {
    const { url, authorization, list } = await start();
    const headers = { authorization, "content-length": 100, expect: "100-continue" };
    const put = request(new URL("folder", url), { method: "PUT", headers });
    await new Promise((done) => put.on("error", done).on("continue", () => put.write("half", () => put.destroy())));
    expect((await list()).files).toHaveLength(2);
  });
});
