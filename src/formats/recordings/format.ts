import type { RawSpan } from "../../model";
import type { Fields } from "../session/json";
import type { JsonNode } from "./json-node";
import type { RecordOutline } from "./record-outline";
import type { SubAgents } from "./sub-agents";
import type { Transcript } from "./transcript";

export type TranscriptFormatName =
  | "claude-code"
  | "codex"
  | "pi-openclaw"
  | "openai-chat"
  | "anthropic-messages"
  | "swe-agent"
  | "otlp"
  | "atif"
  | "gemini-cli"
  | "opencode"
  | "copilot-cli"
  | "cline"
  | "mini-swe-agent"
  | "openai-responses";

interface Format {
  name: TranscriptFormatName;
  label: string;
  recognises(record: RecordOutline): boolean;
}

export interface RecordReader {
  read(record: Fields, raw: RawSpan): void;
  /** Adds what was held back in case a later line changed it. Not called while the file grows. */
  end?(): void;
}

/** One record a line, and one episode a file. */
export interface LineFormat extends Format {
  reader(transcript: Transcript, subAgents: SubAgents): RecordReader;
}

export type EpisodeReader = (transcript: Transcript, subAgents: SubAgents) => void;

/** Read whole. `roots` are the file's JSON values, of which there is mostly one. */
export interface DocumentFormat extends Format {
  episodes(roots: readonly JsonNode[]): EpisodeReader[];
  /** For formats that only the whole file can tell apart. */
  nameFor?(roots: readonly JsonNode[]): TranscriptFormatName;
  /** Set when a later record can change any earlier event. */
  whyNotFollowed?: string;
}

/** A list of messages that only looks like OpenAI's or Anthropic's. What tells it apart may come anywhere in the file. */
export interface Dialect extends Format {
  /** Whether a message, or what holds the messages, can only be of this dialect. */
  marks(fields: Fields): boolean;
  read(transcript: Transcript, messages: readonly JsonNode[], holder?: JsonNode): void;
}
