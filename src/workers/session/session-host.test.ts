import "fake-indexeddb/auto";
import { beforeEach, expect, it } from "vitest";
import { claude, jsonLines } from "../../formats/recordings/recordings.testkit";
import { eventsOf } from "../../session/session.testkit";
import { openDatabase } from "../../store";
import { LibraryHost } from "./library-host";
import { SessionHost } from "./session-host";

const COMMAND = `echo ${"word ".repeat(200)}&& deploy && echo ${"word ".repeat(200)}`;
const TRANSCRIPT = jsonLines(claude.says(1, "Café"), claude.calls(2, "t", COMMAND), claude.answers(3, "t", "done"));
const skill = (pattern) =>
  new TextEncoder().encode(
    `---\nname: ship\ndescription: Ships.\npostconditions: [live]\nmatch:\n  tool: Bash\n  runs: "${pattern}"\n---\n`,
  );

let host: SessionHost;
let open: (content: BlobPart) => Promise<string>;
beforeEach(async ({ task }) => {
  const database = openDatabase(task.id);
  const library = new LibraryHost(database);
  const { id } = await library.addProject("p", { kind: "copy" }, [{ path: "ship/SKILL.md", bytes: skill("^release") }]);
  host = new SessionHost(database);
  open = async (content) => {
    const request = { projectId: id, files: [{ path: "run.jsonl", blob: new Blob([content]) }] };
    const { sessions } = await (await library.importer()).add(request, {
      onProgress: () => undefined,
      projectFor: async () => id,
    });
    await host.open(sessions[0].id, false);
    return sessions[0].recordingId;
  };
});

const callSeq = async () => (await eventsOf(host.opened.session)).findIndex(({ type }) => type === "tool_call") + 1;

it("matches a new pattern against the whole text of a call", async () => {
  await open(TRANSCRIPT);
  expect((await host.frameAt({})).world.facts.has("live")).toBe(false);
  await host.change({ changes: [{ path: "ship/SKILL.md", before: skill("^release"), after: skill("^deploy") }] });
  expect((await host.frameAt({})).world.facts.has("live")).toBe(true);
});

it("forks with one event replaced, and keeps the others whole", async () => {
  await open(TRANSCRIPT);
  const parent = host.opened.row;
  const { session } = await host.forkWith(0, [{ at: 1000, type: "tick" }], 1);
  expect(session).toMatchObject({ length: parent.length, parent: { id: parent.id, position: 0 } });
  expect(await host.storedEvent(1)).toEqual({ at: 1000, type: "tick" });
  expect(await host.storedEvent(await callSeq())).toMatchObject({ args: { command: COMMAND } });
  expect((await host.otherSession(parent.id)).firstEvent).toMatchObject({ text: "Café" });
});

it.each([
  ["UTF-8", Buffer.from(TRANSCRIPT)],
  ["UTF-8 with a mark and CRLF", Buffer.from(`\uFEFF${TRANSCRIPT.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", Buffer.from(`\uFEFF${TRANSCRIPT}`, "utf16le")],
])("finds raw records in %s", async (_, bytes) => {
  const recordingId = await open(bytes);
  for (const { raw } of await eventsOf(host.opened.session)) {
    expect((await host.rawRecord(recordingId, raw)).text.trim()).toBe(TRANSCRIPT.split("\n")[raw.line - 1]);
  }
});
