import type { WorldEvent } from "../../model";
import type { Source } from "../session/source";
import { decodeText } from "../syntax/decoding";
import type { Transcript } from "./transcript";
import { embeddedFields, wordOf } from "./values";

const NOTE = /(?:^|[\\/])agent-([^\\/]+)\.meta\.json(?:\.gz)?$/;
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

  /** For a call that is recorded together with the id of the agent that it started, if it has one. */
  launched(transcript: Transcript, agentId: string | undefined): void {
    const { line } = transcript.origin.raw;
    this.launches.set(agentId ?? `unnamed ${this.launches.size}`, { transcript, line, agentId });
  }

  /** Notes that the recording holds this agent's records, and gives its name. */
  meet(id: string, type = this.#types.get(id)): string {
    this.#present.add(id);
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

/** By time, keeping each file's own order even where its clock steps back. */
export function interleave(files: readonly WorldEvent[][]): WorldEvent[] {
  const timed = files.flatMap((events) => {
    let clock = Number.NEGATIVE_INFINITY;
    return events.map((event) => {
      clock = Math.max(clock, event.at);
      return { clock, event };
    });
  });
  return timed.sort((a, b) => a.clock - b.clock).map(({ event }) => event);
}
