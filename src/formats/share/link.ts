import { strFromU8, strToU8, Unzlib, unzipSync, zlibSync } from "fflate";
import { figure, formatBytes, type Parsed, type ProjectFile, sameBytes, unreadable } from "../../model";
import { readZip, writeZip } from "../folder/zip";
import { joinBytes } from "../syntax/text";
import { FROM_NEWER_VERSION } from "./package";

const VERSION = 1;
/** Browsers take more, but mail and chat programs cut what is longer. */
export const LONGEST_LINK = 32_000;
const MOST_UNPACKED_BYTES = 8 * 1024 * 1024;
/** Deflate grows a thousandfold at most, so one piece cannot go far past the limit. */
const PIECE_BYTES = 1024;
const DAMAGED = "it was changed on its way here. Ask for it again, or for the project as a file";

const toBase64Url = (bytes: Uint8Array): string =>
  btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
const fromBase64Url = (text: string): Uint8Array => strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);

/** `VERSION.LENGTH.DATA`, or undefined if it is too large for a link. */
export function writeLink(entries: readonly ProjectFile[]): string | undefined {
  if (entries.some(({ bytes }) => bytes.length > MOST_UNPACKED_BYTES)) return undefined;
  // Compressed whole rather than file by file, since skills repeat each other.
  const zip = writeZip(entries, { isCompressed: false });
  if (zip.length > MOST_UNPACKED_BYTES) return undefined;
  const data = toBase64Url(zlibSync(zip, { level: 9 }));
  return data.length > LONGEST_LINK ? undefined : `${VERSION}.${data.length}.${data}`;
}

/** Undefined as soon as it passes the limit. */
function inflated(packed: Uint8Array): Uint8Array | undefined {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const stream = new Unzlib((piece) => {
    pieces.push(piece);
    size += piece.length;
  });
  for (let start = 0; start < packed.length; start += PIECE_BYTES) {
    stream.push(packed.subarray(start, start + PIECE_BYTES), start + PIECE_BYTES >= packed.length);
    if (size > MOST_UNPACKED_BYTES) return undefined;
  }
  return joinBytes(pieces);
}

/** fflate writes zlib's checksum but never checks it. */
const matchesChecksum = (bytes: Uint8Array, packed: Uint8Array): boolean =>
  sameBytes(zlibSync(bytes, { level: 0 }).subarray(-4), packed.subarray(-4));

/** Entries that are compressed again, or that overlap, would get round the limit. */
function growsFurther(zip: Uint8Array): boolean {
  let total = 0;
  unzipSync(zip, {
    filter({ compression, size }) {
      total += compression === 0 ? size : Number.POSITIVE_INFINITY;
      return false;
    },
  });
  return total > zip.length;
}

/** Line breaks that mail put in, and a full stop or bracket picked up after the link, do no harm. */
export function readLink(text: string): Parsed<ProjectFile[]> {
  const [, version, length, rest = ""] = /^(\d*)\.?(\d*)\.?(.*)$/.exec(text.replace(/\s/g, "")) ?? [];
  if (Number(version) > VERSION) return unreadable(FROM_NEWER_VERSION);
  if (rest === "" || rest.length < Number(length)) {
    const arrived = rest === "" ? "" : `: ${figure(rest.length)} of ${figure(Number(length))} characters arrived`;
    return unreadable(`it was cut short${arrived}. Copy the whole link, or ask for the project as a file`);
  }
  if (Number(version) !== VERSION || !length) return unreadable(DAMAGED);
  try {
    const packed = fromBase64Url(rest.slice(0, Number(length)));
    const zip = inflated(packed);
    if (!zip) return unreadable(`it unpacks to more than a link's limit of ${formatBytes(MOST_UNPACKED_BYTES)}`);
    return matchesChecksum(zip, packed) && !growsFurther(zip) ? readZip(zip) : unreadable(DAMAGED);
  } catch {
    return unreadable(DAMAGED);
  }
}
