import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, systemCause } from "../node/input-error";

/** Writes a file that the user asked for, making its folder. */
export function writeReport(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new InputError(`${path} cannot be written: ${systemCause(error)}`);
  }
}
