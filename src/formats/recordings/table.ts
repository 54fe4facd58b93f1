import { CLAUDE_CODE } from "./claude-code";
import type { DocumentFormat, LineFormat } from "./format";
import { ANTHROPIC_MESSAGES, OPENAI_CHAT } from "./messages";

export type TranscriptFormat = LineFormat | DocumentFormat;

/** The first that recognises any record at the start of a file reads it. */
export const TRANSCRIPT_FORMATS: readonly TranscriptFormat[] = [CLAUDE_CODE, ANTHROPIC_MESSAGES, OPENAI_CHAT];
