import { mkdirSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Store } from "../library/journal";
import { JsonLinesLog } from "./json-lines-log";

/** A live session's log on disk, which other processes may append to as well. */
export function fileStore(location: string, options?: ConstructorParameters<typeof JsonLinesLog>[1]): Store {
  const path = resolve(location);
  const log = new JsonLinesLog(path, options);
  return {
    read: (from) => log.read(from),
    append(position, events) {
      if (position === 0) mkdirSync(dirname(path), { recursive: true });
      return log.append(position, events);
    },
    mayHaveGrown() {
      const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
      if (size < log.reached.offset) throw new Error(`${path} has been removed or cut short since it was read`);
      return size > log.reached.offset;
    },
  };
}
