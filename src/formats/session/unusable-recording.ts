import { formatBytes } from "../../model";
import { describeUndecodable, type Undecodable } from "../syntax/decoding";

/** Says why a recording cannot be read, and leaves its reader from any depth. `readRecording` turns it into the last batch, so no caller sees it thrown. */
export class UnusableRecording extends Error {}

export class UndecodableRecording extends UnusableRecording {
  readonly undecodable: Undecodable & { path: string };

  constructor(path: string, undecodable: Undecodable) {
    super(`line ${undecodable.line}: ${describeUndecodable(undecodable)}`);
    this.undecodable = { ...undecodable, path };
  }
}

export const tooLarge = (what: string, limit: number): UnusableRecording =>
  new UnusableRecording(`${what} is larger than the limit of ${formatBytes(limit)}`);
