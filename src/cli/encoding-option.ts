import { InvalidArgumentError, Option } from "commander";
import { parseEncoding, type SessionBatch } from "../formats";
import { InputError } from "../node/input-error";

export interface EncodingOption {
  /** For the files that are not UTF-8. */
  encoding?: string;
}

export const encodingOption = (): Option =>
  new Option("--encoding <name>", "read files that are not UTF-8 as this, such as big5 or windows-1252").argParser(
    (label) => {
      const encoding = parseEncoding(label);
      if (encoding.ok) return encoding.value;
      throw new InvalidArgumentError(`${encoding.problem}.`);
    },
  );

/** Stops at a batch that refuses the recording at `location`. */
export function checkBatch(location: string, { refusal, undecodable }: SessionBatch): void {
  if (refusal === undefined) return;
  if (!undecodable) throw new InputError(`${location}: ${refusal}`);
  throw new InputError(
    `${undecodable.path}: ${refusal}. Name its encoding with --encoding, such as big5, gbk or windows-1252. If it is damaged UTF-8, --encoding utf-8 reads what it can`,
  );
}
