export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

export interface DecodedText {
  /** Without the byte order mark; line ends are as they were saved. */
  text: string;
  encoding: Encoding;
  hasBom: boolean;
  /** Set when the file is not sound UTF-8. */
  warning: { line: number; message: string } | undefined;
}

export const REPLACEMENT = "\uFFFD";
export const LINE_END = /\r\n?|\n/;

/** Needs the first four bytes. Without a mark, UTF-16 shows by the zero half of its first character. */
export function sniffEncoding([first, second, third]: Uint8Array): { encoding: Encoding; hasBom: boolean } {
  if (first === 0xff && second === 0xfe) return { encoding: "utf-16le", hasBom: true };
  if (first === 0xfe && second === 0xff) return { encoding: "utf-16be", hasBom: true };
  if (first && second === 0) return { encoding: "utf-16le", hasBom: false };
  if (first === 0 && second) return { encoding: "utf-16be", hasBom: false };
  return { encoding: "utf-8", hasBom: first === 0xef && second === 0xbb && third === 0xbf };
}

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(LINE_END).length;

export function decodeText(bytes: Uint8Array): DecodedText {
  const { encoding, hasBom } = sniffEncoding(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  if (encoding !== "utf-8") {
    return { text, encoding, hasBom, warning: { line: 1, message: "the file is UTF-16, which most tools misread" } };
  }
  const damage = text.indexOf(REPLACEMENT);
  if (damage < 0) return { text, encoding, hasBom, warning: undefined };
  const line = lineAt(text, damage);
  // With no sound multi-byte character in it, this is an "ANSI" file rather than damaged UTF-8.
  if (hasBom || /[\u0080-\uFFFC]/.test(text) || new TextEncoder().encode(text).length === bytes.length) {
    return { text, encoding, hasBom, warning: { line, message: "some characters are not valid UTF-8" } };
  }
  const warning = { line, message: "the file is not valid UTF-8, so it was read as Windows-1252" };
  return { text: new TextDecoder("windows-1252").decode(bytes), encoding: "windows-1252", hasBom, warning };
}

/** User text short enough for a message. */
export const excerpt = (text: string): string => (text.length > 80 ? `${text.slice(0, 79)}…` : text);

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let length = 0;
  for (const part of parts) {
    bytes.set(part, length);
    length += part.length;
  }
  return bytes;
}
