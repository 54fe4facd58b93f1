import { formatBytes, LIMITS, type RawSpan } from "../../model";
import { type Encoding, joinBytes, REPLACEMENT, sniffEncoding } from "../syntax/text";
import { UnusableRecording } from "./refusal";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** `isEnded` is false for a last line without a line end, which may be half written. */
type LineListener = (text: string, raw: RawSpan, isEnded: boolean) => void;

export function markLength(head: Uint8Array): number {
  const { encoding, hasBom } = sniffEncoding(head);
  if (!hasBom) return 0;
  return encoding === "utf-8" ? 3 : 2;
}

/** Cuts bytes, however they arrive, into lines that know their place in the file. */
export class LineSplitter {
  readonly encoding: Encoding;
  /** The first line with bytes that are not text in that encoding. */
  damagedLine: number | undefined;
  readonly #listener: LineListener;
  readonly #decoder: TextDecoder;
  readonly #width: number;
  readonly #separator: number;
  #unfinished: Uint8Array[] = [];
  #unfinishedBytes = 0;
  #offset = 0;
  #line = 0;

  constructor(head: Uint8Array, listener: LineListener) {
    this.encoding = sniffEncoding(head).encoding;
    this.#listener = listener;
    this.#decoder = new TextDecoder(this.encoding, { ignoreBOM: true });
    this.#width = this.encoding === "utf-8" ? 1 : 2;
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

  #split(block: Uint8Array): void {
    const text = this.#decoder.decode(block);
    const width = this.#width;
    const separator = String.fromCharCode(this.#separator);
    // Then a character's index gives its byte, and the bytes need no second search.
    const isEven = width === 2 || text.length === block.length;
    const damage = this.damagedLine === undefined ? text.indexOf(REPLACEMENT) : -1;
    for (let start = 0, byte = 0; start < text.length; ) {
      const found = text.indexOf(separator, start);
      const end = found < 0 ? text.length : found;
      let endByte = block.length;
      if (found >= 0) endByte = isEven ? end * width : block.indexOf(this.#separator, byte);
      this.#checkLength(endByte - byte);
      this.#line++;
      if (found >= 0 && damage >= start && damage < end) this.damagedLine = this.#line;
      // Files that were joined have a mark at the start of each part.
      const mark = text.charCodeAt(start) === 0xfeff ? 1 : 0;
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
