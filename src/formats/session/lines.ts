import { formatBytes, LIMITS, type RawSpan } from "../../model";
import { type Decoding, findUndecodable, isUnicode, isUtf16, lenientDecoder, REPLACEMENT } from "../syntax/decoding";
import { joinBytes } from "../syntax/text";
import { UndecodableRecording, UnusableRecording } from "./unusable-recording";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** `isEnded` is false for a last line without a line end, which may be half written. */
type LineListener = (text: string, raw: RawSpan, isEnded: boolean) => void;

/** Cuts bytes, however they arrive, into lines that know their place in the file. */
export class LineSplitter {
  readonly encoding: string;
  /** The first line with bytes that are not text in that encoding, where the user has allowed those. */
  damagedLine: number | undefined;
  readonly #listener: LineListener;
  readonly #path: string;
  readonly #allowsDamage: boolean;
  readonly #decode: (bytes: Uint8Array) => string;
  readonly #width: number;
  readonly #separator: number;
  #unfinished: Uint8Array[] = [];
  #unfinishedBytes = 0;
  #offset = 0;
  #line = 0;

  constructor(path: string, head: Uint8Array, decoding: Decoding, listener: LineListener) {
    this.encoding = decoding.encoding;
    this.#path = path;
    this.#allowsDamage = decoding.allowsDamage;
    this.#listener = listener;
    this.#decode = lenientDecoder(this.encoding);
    this.#width = isUtf16(this.encoding) ? 2 : 1;
    const hasOnlyReturns = !head.includes(LINE_FEED) && head.subarray(0, -2).includes(CARRIAGE_RETURN);
    this.#separator = hasOnlyReturns ? CARRIAGE_RETURN : LINE_FEED;
  }

  push(chunk: Uint8Array): void {
    const end = this.#endOfLastLine(chunk);
    if (end > 0) {
      const lines = chunk.subarray(0, end);
      this.#split(this.#unfinishedBytes === 0 ? lines : joinBytes([...this.#unfinished, lines]));
      this.#unfinished = [];
      this.#unfinishedBytes = 0;
    }
    if (end < chunk.length) this.#unfinished.push(chunk.subarray(end));
    this.#unfinishedBytes += chunk.length - end;
    this.#checkLength(this.#unfinishedBytes);
  }

  end(): void {
    this.#split(joinBytes(this.#unfinished));
  }

  #checkLength(length: number): void {
    if (length <= LIMITS.lineBytes) return;
    throw new UnusableRecording(`line ${this.#line + 1} is longer than the limit of ${formatBytes(LIMITS.lineBytes)}`);
  }

  #endOfLastLine(chunk: Uint8Array): number {
    if (this.#width === 1) return chunk.lastIndexOf(this.#separator) + 1;
    const [first, second] = this.encoding === "utf-16le" ? [this.#separator, 0] : [0, this.#separator];
    for (let end = chunk.length - ((this.#unfinishedBytes + chunk.length) % 2); end > 0; end -= 2) {
      const before = end > 1 ? chunk[end - 2] : this.#unfinished.at(-1)?.at(-1);
      if (before === first && chunk[end - 1] === second) return end;
    }
    return 0;
  }

  /** A line that ends inside a character is only cut short, and its reader says so. */
  #checkDecodes(block: Uint8Array): void {
    const found = findUndecodable(block, this.encoding, true);
    if (!found) return;
    const line = this.#line + found.line;
    if (!this.#allowsDamage) throw new UndecodableRecording(this.#path, { ...found, line });
    this.damagedLine = line;
  }

  #split(block: Uint8Array): void {
    const text = this.#decode(block);
    if (this.damagedLine === undefined && (this.#line === 0 || text.includes(REPLACEMENT))) this.#checkDecodes(block);
    const width = this.#width;
    const separator = String.fromCharCode(this.#separator);
    // Then a character's index gives its byte, and the bytes need no second search.
    const isEven = width === 2 || text.length === block.length;
    for (let start = 0, byte = 0; start < text.length; ) {
      const found = text.indexOf(separator, start);
      const end = found < 0 ? text.length : found;
      let endByte = block.length;
      if (found >= 0) endByte = isEven ? end * width : block.indexOf(this.#separator, byte);
      this.#checkLength(endByte - byte);
      this.#line++;
      // Files that were joined have a mark at the start of each part.
      const mark = text.charCodeAt(start) === 0xfeff && isUnicode(this.encoding) ? 1 : 0;
      const trailing = end > start && text.charCodeAt(end - 1) === CARRIAGE_RETURN ? 1 : 0;
      const first = byte + mark * (width === 1 ? 3 : 2);
      const raw = { line: this.#line, offset: this.#offset + first, length: endByte - trailing * width - first };
      this.#listener(text.slice(start + mark, end - trailing), raw, found >= 0);
      start = end + 1;
      byte = endByte + width;
    }
    this.#offset += block.length;
  }
}
