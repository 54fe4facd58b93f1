import { formatBytes } from "../../model";

/** Leaves a reader from any depth. `readRecording` turns it into the last batch, so no caller sees it thrown. */
export class UnusableRecording extends Error {}

export const tooLarge = (what: string, limit: number): UnusableRecording =>
  new UnusableRecording(`${what} is larger than the limit of ${formatBytes(limit)}`);
