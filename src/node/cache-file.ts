// Plain data kept between runs of the command, in V8's own format.
import { existsSync, readFileSync, renameSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";

/** Differs after any build or install, since another engine may make something else of the same files. */
export const buildId = (): string => String(statSync(import.meta.filename).ctimeMs);

/** Undefined if it is missing or damaged. */
export function readCache<Data>(path: string): Data | undefined {
  try {
    return deserialize(readFileSync(path));
  } catch {
    return undefined;
  }
}

/**
 * For a file that is read only under the lock that its writer holds. Renaming over a file makes Linux write it to the
 * disk at once. One that is missing or cut short does not deserialise, which only costs time.
 */
export function writeLockedCache(path: string, data: unknown): void {
  try {
    if (existsSync(path)) unlinkSync(path);
    writeFileSync(path, serialize(data), { mode: 0o600, flag: "wx" });
  } catch {
    // The next hook replays the log.
  }
}

/** A reader sees the old data or the new, never a part. False if it could not be written, which only costs time. */
export function writeCache(path: string, data: unknown): boolean {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, serialize(data), { mode: 0o600 });
    renameSync(draft, path);
    return true;
  } catch {
    return false;
  }
}
