import { gunzipped, withoutGz } from "../session/gzip";
import type { RecordingFile } from "../session/recording";
import { severalAtOnce } from "../session/several-at-once";
import { Source } from "../session/source";
import { UnusableRecording } from "../session/unusable-recording";
import { GEMINI_LINES } from "./gemini";
import { outlineRecords, type RecordOutline } from "./record-outline";
import { isSubAgentNote } from "./sub-agents";

const CHILD_PATH = /([^\\/]+)[\\/]subagents[\\/]/;
const CHILD_NAME = /(?:^|[\\/])agent-[^\\/]+\.jsonl$/;
const FOLDER = /([^\\/]+)[\\/][^\\/]+$/;
const LAUNCHED_AGENT = /"agentId":\s*"([\w-]{1,100})"/g;
const HEAD_BYTES = 64 * 1024;
const OVERLAP_CHARACTERS = 200;

/** A sub-agent's file joins the main file that has one of its `ids`. */
interface Kin {
  agent: "claude-code" | "gemini-cli" | "opencode";
  isChild: boolean;
  /** The most telling first. */
  ids: string[];
  /** Of a sub-agent whose own sub-agents name only it. */
  ownId?: string;
}

const known = (...ids: (string | undefined)[]): string[] => [...new Set(ids)].filter((id) => id !== undefined);

/** A file that cannot be unpacked gives `otherwise`. Its reader will say so. */
async function lookAt<T>(file: RecordingFile, look: (source: Source) => Promise<T>, otherwise: T): Promise<T> {
  const source = new Source(gunzipped(file));
  try {
    return await look(source);
  } catch (error) {
    if (error instanceof UnusableRecording) return otherwise;
    throw error;
  } finally {
    await source.close();
  }
}

/** A Gemini CLI sub-agent's file does not name its parent, but the parent names it, anywhere. */
async function launchedAgents(source: Source): Promise<string[]> {
  const decoder = new TextDecoder((await source.decoding()).encoding);
  const ids: string[] = [];
  let text = "";
  for (let chunk = await source.read(); chunk; chunk = await source.read()) {
    text = text.slice(-OVERLAP_CHARACTERS) + decoder.decode(chunk, { stream: true });
    for (const [, id = ""] of text.matchAll(LAUNCHED_AGENT)) ids.push(id);
  }
  return ids;
}

function kinOf(path: string, records: readonly RecordOutline[]): Kin {
  const [first = new Map<string, string>()] = records;
  if (GEMINI_LINES.recognises(first) && !first.has("messages")) {
    const isChild = first.get("kind") === "subagent";
    // Its folder is named after the parent, which helps while the call has yet to be recorded.
    const folder = isChild ? FOLDER.exec(path)?.[1] : undefined;
    return { agent: "gemini-cli", isChild, ids: known(first.get("sessionId"), folder) };
  }
  if (first.has("info.projectID") && !first.has("[]")) {
    const [ownId, parent] = [first.get("info.id"), first.get("info.parentID")];
    const isChild = parent?.startsWith("ses") === true;
    return { agent: "opencode", isChild, ids: known(isChild ? parent : ownId), ownId };
  }
  const sidechain = records.find((record) => record.has("isSidechain"))?.get("isSidechain");
  const isChild = sidechain === undefined ? CHILD_NAME.test(path) : sidechain === "t";
  const byPath = (isChild ? CHILD_PATH : /([^\\/]+)\.jsonl$/).exec(path)?.[1];
  return { agent: "claude-code", isChild, ids: known(byPath, ...records.map((record) => record.get("sessionId"))) };
}

/** Gives each file the ids that only other files, or the whole of it, can tell. */
async function traceDescent(kin: readonly (Kin & { file: RecordingFile })[]): Promise<void> {
  const children = kin.filter(({ isChild }) => isChild);
  if (children.some(({ agent }) => agent === "gemini-cli")) {
    for (const main of kin.filter(({ agent, isChild }) => agent === "gemini-cli" && !isChild))
      main.ids = main.ids.concat(await lookAt(main.file, launchedAgents, []));
  }
  const parents = new Map(children.map(({ ownId, ids }) => [ownId, ids[0]]));
  for (const child of children.filter(({ ownId }) => ownId !== undefined)) {
    const line = new Set(child.ids);
    for (const id of line) line.add(parents.get(id) ?? id);
    child.ids = [...line].slice(-1);
  }
}

/**
 * Sorts files into recordings, each with its main file first. Sub-agents' files and their notes join their session;
 * every other file, recognised or not, stands alone.
 */
export async function groupRecordings<File extends RecordingFile>(files: readonly File[]): Promise<File[][]> {
  if (files.length === 1) return [[...files]];
  const transcripts = files.filter(({ path }) => !isSubAgentNote(path));
  const kin = await severalAtOnce(transcripts, async (file) => {
    const head = await lookAt(file, (source) => source.peek(HEAD_BYTES), new Uint8Array());
    return { file, ...kinOf(withoutGz(file.path), outlineRecords(head)) };
  });
  await traceDescent(kin);
  const groups = kin.filter(({ isChild }) => !isChild).map(({ file, agent, ids }) => ({ agent, ids, members: [file] }));
  for (const { file, agent, ids } of kin.filter(({ isChild }) => isChild)) {
    const candidates = groups.filter((group) => group.agent === agent);
    // Claude Code repeats the id of the session that it resumes, so the file that is named after the id comes first.
    const named = agent === "claude-code" && candidates.find((group) => ids.includes(group.ids[0] ?? ""));
    const parent = named || ids.map((id) => candidates.find((group) => group.ids.includes(id))).find(Boolean);
    if (parent) parent.members.push(file);
    else groups.push({ agent, ids: agent === "gemini-cli" ? [] : ids, members: [file] });
  }
  for (const note of files.filter(({ path }) => isSubAgentNote(path))) {
    const child = withoutGz(note.path).replace(/\.meta\.json$/, ".jsonl");
    const group = groups.find(({ members }) => members.some(({ path }) => withoutGz(path) === child));
    if (group) group.members.push(note);
    else groups.push({ agent: "claude-code", ids: [], members: [note] });
  }
  return groups.map(({ members }) => members);
}
