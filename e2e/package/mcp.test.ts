// The last build's `worldbench mcp`, with the SDK's own client in front of it and a real server behind it.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../src/cli/cli.testkit";
import { listGuardedSessions } from "../../src/node/state-folder";
import { CHECKOUT } from "./library.testkit";

const COMMAND = join(CHECKOUT, "dist/cli/worldbench.js");
const BEHIND = ["--", process.execPath, join(import.meta.dirname, "hr-server.mjs")];
const WORLD = `
version: 2
goal: [report.sent]
facts:
  score: { type: number }
  urgent: { accepts_inference: true }
  polite: { accepts_inference: trusted }
  approved: { accepts_inference: true, fusion: filter, initial: false }
skills:
  - { name: upload, match: { tool: upload }, postconditions: [resume.uploaded] }
  - name: analyse
    match: { tool: mcp__hr__analyse }
    preconditions: [resume.uploaded]
    postconditions: [resume.parsed, "score = {output.score}"]
  - { name: report, match: { tool: report }, preconditions: [resume.parsed], postconditions: [report.sent] }
  - { name: hurry, match: { tool: hurry }, preconditions: [urgent] }
  - { name: hire, match: { tool: hire }, preconditions: [approved] }
  - { name: thank, match: { tool: thank }, preconditions: [polite] }
`;

const homeWith = (world = WORLD) => folderWith({ "p/world.yaml": world, calls: "" });

async function connect(home, args, options = {}) {
  const client = new Client({ name: "test", version: "1.0.0" }, options);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [COMMAND, "mcp", "p", "--state", "state", ...args],
    cwd: home,
    env: { HR_CALLS: join(home, "calls") },
    stderr: "pipe",
  });
  let errors = "";
  transport.stderr.on("data", (text) => (errors += text));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name, args = {}, callOptions = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args }, callOptions);
    return `${isError ? "ERROR " : ""}${content.map(({ text }) => text).join("\n")}`;
  };
  const names = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, call, names, errors: () => errors };
}
const callsIn = (home) => readFileSync(join(home, "calls"), "utf8").split("\n").filter(Boolean);
const logOf = (home) => listGuardedSessions({ state: join(home, "state"), project: join(home, "p") })[0].path;

test.for(["legacy", { pin: "2026-07-28" }])("refusal, reason, remedy and success, for a client of %j", async (mode) => {
  const home = homeWith();
  const onChanged = vi.fn();
  const options = { versionNegotiation: { mode }, listChanged: { tools: { onChanged } } };
  const { call, names } = await connect(home, BEHIND, options);
  expect((await names()).join()).toBe("tell,ask,check,next,worldbench_view,upload,analyse,report,view,grow,crash");

  expect(await call("report")).toMatch(/^ERROR .*needs resume\.parsed.*1\. upload.*2\. analyse/s);
  expect(await call("upload", { id: "bad" })).toBe("ERROR Not a PDF");
  expect(await call("analyse")).toMatch(/^ERROR .*needs resume\.uploaded/s);
  expect(await call("upload")).toBe("Uploaded");
  expect(JSON.parse(await call("next")).recommended).toBe("analyse");
  const onprogress = vi.fn();
  await call("analyse", {}, { onprogress });
  expect(onprogress).toHaveBeenCalledWith(expect.objectContaining({ progress: 1 }));
  expect(JSON.parse(await call("ask", { key: "score" }))).toMatchObject({ value: 7, status: "known" });
  expect(JSON.parse(await call("check", { tool: "report" }))).toEqual({ allowed: true, reasons: [], steps: [] });
  expect(await call("report")).toBe("Sent");
  expect(await call("worldbench_view")).toMatch(/the goal holds.*score = 7/s);
  expect(callsIn(home)).toEqual(["upload", "upload", "analyse", "report"]);

  await call("grow");
  await vi.waitFor(() => expect(onChanged).toHaveBeenCalled(), { timeout: 30_000 });
  expect(await names()).toContain("archive");

  expect(statSync(logOf(home)).mode & 0o077).toBe(0);
  const audit = spawnSync(process.execPath, [COMMAND, "audit", logOf(home), "--project", "p", "--json"], { cwd: home });
  expect(JSON.parse(audit.stdout).findings.map(({ skill }) => skill)).toEqual(["report", "analyse"]);
});

test("alone, a model cannot talk its way past the gate", async () => {
  const { call, names } = await connect(homeWith(), []);
  expect(await names()).toEqual(["tell", "ask", "check", "next", "view"]);
  for (const key of ["resume.parsed", "done:analyse", "score"])
    expect(await call("tell", { key })).toMatch(/^ERROR .*does not accept inference/);
  expect(await call("tell", { key: "urgent", type: "observe", source: "user" })).toMatch(/^ERROR .*Unrecognized keys/);
  for (const _ of [1, 2, 3, 4]) {
    expect(JSON.parse(await call("tell", { key: "urgent" })).status).toBe("uncertain");
    expect(await call("tell", { key: "approved" })).toMatch(/^ERROR .*cannot overrule/);
  }
  await call("tell", { key: "polite", value: true });
  const verdicts = await Promise.all(["report", "hurry", "hire", "thank"].map((tool) => call("check", { tool })));
  expect(verdicts.map((verdict) => JSON.parse(verdict).allowed)).toEqual([false, false, false, true]);

  await call("tell", { key: "scratch.plan", value: "ask Kim" });
  expect(await call("view")).toContain("ask Kim");
  expect(await call("check", {})).toMatch(/^ERROR An action is/);
  await expect(call("report")).rejects.toThrow("no tool named report");
});

test("an edit holds from the next call, and a broken one leaves the last version in force", async () => {
  const home = homeWith("skills: {\n  - x");
  const save = (text) => writeFileSync(join(home, "p/world.yaml"), text);
  const first = await connect(home, ["--session", "s", ...BEHIND]);
  expect(await first.call("upload")).toMatch(/^ERROR .*never loaded: world\.yaml:\d/s);
  save(WORLD);
  expect(await first.call("upload")).toBe("Uploaded");
  save(WORLD.replace("[resume.parsed], post", "[resume.uploaded], post"));
  expect(await first.call("report")).toBe("Sent");
  save(WORLD);
  expect(await first.call("report")).toMatch(/^ERROR/);
  save("skills: {\n  - x");
  expect(await first.call("report")).toMatch(/^ERROR .*resume\.parsed.*no longer loads.*world\.yaml:\d/s);
  await first.client.close();

  const second = await connect(home, ["--session", "s", ...BEHIND]);
  expect(await second.call("report")).toMatch(/^ERROR .*1\. analyse/s);
  writeFileSync(logOf(home), "");
  expect(await second.call("upload")).toMatch(/^ERROR .*cut short/s);
  expect(callsIn(home)).toEqual(["upload", "report"]);
});

test("--watch logs and refuses nothing, and a server that dies is named", async () => {
  const home = homeWith();
  const { call, errors } = await connect(home, ["--watch", ...BEHIND]);
  expect(await call("report")).toBe("Sent");
  expect(readFileSync(logOf(home), "utf8")).toMatch(/"type":"objection".*needs resume\.parsed/);
  expect(await call("crash")).toMatch(/^ERROR The server behind the gate, .*, has stopped.*may or may not/);
  expect(await call("upload")).toMatch(/^ERROR .* has stopped/);
  expect(JSON.parse(await call("ask", { key: "resume.uploaded" })).value).toBe(false);
  expect(errors()).toContain("has stopped");
});

test("rules for two servers need --name", async () => {
  const home = homeWith(`${WORLD}  - { name: other, match: { tool: mcp__crm__analyse } }\n`);
  expect(await (await connect(home, BEHIND)).call("analyse")).toMatch(/^ERROR .*hr and crm.*--name/s);
  expect(await (await connect(home, ["--name", "hr", ...BEHIND])).call("analyse")).toMatch(
    /^ERROR .*resume\.uploaded/s,
  );
});

test("it ends with its input, and says why a server did not start", () => {
  const options = { cwd: homeWith("skills: [{ name: a }]"), input: "", encoding: "utf8", timeout: 60_000 };
  const run = (...args) => spawnSync(process.execPath, [COMMAND, "mcp", "p", "--state", "state", ...args], options);
  expect(run(...BEHIND)).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("No skill matches") });
  for (const command of [["no-such-program"], [process.execPath, "--eval", ""]])
    expect(run("--", ...command)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("did not start as an MCP"),
    });
});
