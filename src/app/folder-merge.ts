import { diffArrays } from "diff";

/** Past this many changed lines, comparing would hold up the page. */
export const MOST_CHANGED_LINES = 2000;

/** The base's lines from `from` up to `to` become `lines`. */
interface Edit {
  from: number;
  to: number;
  lines: string[];
}

const BYTES_AT_ONCE = 8192;

/** One character a byte, so that no encoding or line end is changed on the way. */
function linesOf(bytes: Uint8Array): string[] {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_ONCE));
  return text.split(/(?<=\n)/);
}

function editsOf(base: string[], changed: Uint8Array): Edit[] | undefined {
  const parts = diffArrays(base, linesOf(changed), { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return undefined;
  const edits: Edit[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const to = added ? at : at + value.length;
    if (added || removed) {
      const started = edits.at(-1)?.to === at ? edits.pop() : undefined;
      edits.push({ from: started?.from ?? at, to, lines: added ? value : (started?.lines ?? []) });
    }
    at = to;
  }
  return edits;
}

const isSame = (a: Edit, b: Edit): boolean =>
  a.from === b.from && a.to === b.to && a.lines.join("") === b.lines.join("");

/** Both sides' changes to `base`. Undefined where they differ on the same or neighbouring lines, as in git. */
export function mergeLines(base: Uint8Array, mine: Uint8Array, theirs: Uint8Array): Uint8Array | undefined {
  const lines = linesOf(base);
  const [myEdits, theirEdits] = [editsOf(lines, mine), editsOf(lines, theirs)];
  if (!myEdits || !theirEdits) return undefined;
  let [text, last] = ["", undefined as Edit | undefined];
  for (const edit of [...myEdits, ...theirEdits].sort((a, b) => a.from - b.from)) {
    if (last && isSame(last, edit)) continue;
    if (last && edit.from <= last.to) return undefined;
    text += lines.slice(last?.to, edit.from).join("") + edit.lines.join("");
    last = edit;
  }
  return Uint8Array.from(text + lines.slice(last?.to).join(""), (character) => character.charCodeAt(0));
}
