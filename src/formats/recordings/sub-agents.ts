import { gunzipped, withoutGz } from "../session/gzip";
import type { RecordingFile } from "../session/recording";
import { Source } from "../session/source";
import { UnusableRecording } from "../session/unusable-recording";
import { decodeText } from "../syntax/decoding";
import { outlineRecords } from "./record-outline";
import type { Transcript } from "./transcript";
import { embeddedFields, wordOf } from "./values";

const NOTE = /(?:^|[\\/])agent-([^\\/]+)\.meta\.json(?:\.gz)?$/;
const CHILD_PATH = /([^\\/]+)[\\/]subagents[\\/]/;
const CHILD_NAME = /(?:^|[\\/])agent-[^\\/]+\.jsonl$/;
const HEAD_BYTES = 64 * 1024;

/** The small file in which Claude Code describes a sub-agent. */
export const isSubAgentNote = (path: string): boolean => NOTE.test(path);

interface Launch {
  transcript: Transcript;
  line: number;
  agentId?: string;
}

/** Which sub-agents a recording started, and which of them it holds. */
export class SubAgents {
  /** By the id of the call. */
  readonly launches = new Map<string | undefined, Launch>();
  readonly #types = new Map<string, string>();
  readonly #idsByCall = new Map<string | undefined, string>();
  readonly #present = new Set<string>();

  async readNote(source: Source): Promise<void> {
    const id = NOTE.exec(source.path)?.[1] ?? "";
    const note = embeddedFields(decodeText(await source.peek(HEAD_BYTES)).text);
    const [type, call] = [wordOf(note.agentType), wordOf(note.toolUseId)];
    if (type !== undefined) this.#types.set(id, type);
    if (call !== undefined) this.#idsByCall.set(call, id);
  }

  /** Notes that the recording holds this agent's records, and gives its name. */
  meet(id: string): string {
    this.#present.add(id);
    const type = this.#types.get(id);
    return type === undefined ? id : `${type} ${id}`;
  }

  reportMissing(): void {
    const launches = [...this.launches].map(([call, launch]) => ({ agentId: this.#idsByCall.get(call), ...launch }));
    const claimed = new Set(launches.map(({ agentId }) => agentId));
    // Older transcripts do not say which call started an agent, so those can only be counted.
    let unclaimed = [...this.#present].filter((id) => !claimed.has(id)).length;
    for (const { transcript, line, agentId } of launches) {
      const isPresent = agentId === undefined ? unclaimed-- > 0 : this.#present.has(agentId);
      if (!isPresent) transcript.omit("missing-sub-agent", agentId, line);
    }
  }
}

/** A file that cannot be unpacked has none. Its reader will say so. */
async function headOf(file: RecordingFile): Promise<Uint8Array> {
  const source = new Source(gunzipped(file));
  try {
    return await source.peek(HEAD_BYTES);
  } catch (error) {
    if (error instanceof UnusableRecording) return new Uint8Array();
    throw error;
  } finally {
    await source.close();
  }
}

async function kinOf(file: RecordingFile): Promise<{ sessions: string[]; isChild: boolean }> {
  const path = withoutGz(file.path);
  const records = outlineRecords(await headOf(file));
  const sidechain = records.find((record) => record.has("isSidechain"))?.get("isSidechain");
  const isChild = sidechain === undefined ? CHILD_NAME.test(path) : sidechain === "t";
  const byPath = (isChild ? CHILD_PATH : /([^\\/]+)\.jsonl$/).exec(path)?.[1];
  const sessions = [byPath, ...records.map((record) => record.get("sessionId"))];
  return { sessions: [...new Set(sessions)].filter((id) => id !== undefined), isChild };
}

/**
 * Sorts files into recordings, each with its main file first. Claude Code's sub-agent files and their notes join their
 * session; every other file, recognised or not, stands alone.
 */
export async function groupRecordings<File extends RecordingFile>(files: readonly File[]): Promise<File[][]> {
  if (files.length === 1) return [[...files]];
  const kin = [];
  for (const file of files) if (!isSubAgentNote(file.path)) kin.push({ file, ...(await kinOf(file)) });
  const groups = kin.filter(({ isChild }) => !isChild).map(({ file, sessions }) => ({ sessions, members: [file] }));
  for (const { file, sessions } of kin.filter(({ isChild }) => isChild)) {
    // A resumed session repeats the id of the one before, so the file that is named after the id comes first.
    const parent =
      groups.find((group) => sessions.includes(group.sessions[0] ?? "")) ??
      groups.find((group) => group.sessions.some((id) => sessions.includes(id)));
    if (parent) parent.members.push(file);
    else groups.push({ sessions, members: [file] });
  }
  for (const note of files.filter(({ path }) => isSubAgentNote(path))) {
    const child = withoutGz(note.path).replace(/\.meta\.json$/, ".jsonl");
    const group = groups.find(({ members }) => members.some(({ path }) => withoutGz(path) === child));
    if (group) group.members.push(note);
    else groups.push({ sessions: [], members: [note] });
  }
  return groups.map(({ members }) => members);
}
