// The lines that set a conflict apart in a file that is being merged by hand.
import { decodeText } from "../../formats";

export const MINE_MARK = "<<<<<<< Your change here";
export const DISK_MARK = ">>>>>>> The change on the disk";

/** The line of the first mark that `mergeWithMarks` left, if any is still there. */
export function mergeMarkLine(bytes: Uint8Array | null): number | undefined {
  const lines = bytes ? decodeText(bytes).text.split(/\r\n?|\n/) : [];
  const index = lines.findIndex((line) => line.startsWith(MINE_MARK) || line.startsWith(DISK_MARK));
  return index < 0 ? undefined : index + 1;
}
