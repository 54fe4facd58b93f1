// `{path}` in a key, as a value or in `say` stands for something that an action brings: an argument, a name from
// `let`, or a part of `args`, `output`, `text` or `item`.
import { fingerprint, startOf } from "./short-text";

const ASCII_PLACEHOLDER = /\{[\w.-]+\}/g;
const BEYOND_ASCII = /[^ -~]/;
const LONGEST_VALUE = 120;
let placeholder: RegExp | undefined;

/** Finds the placeholders of this text. Unicode's classes are slow to set up, and most texts need none. */
export function placeholderPattern(text: string): RegExp {
  if (!BEYOND_ASCII.test(text)) return ASCII_PLACEHOLDER;
  placeholder ??= /\{[\p{L}\p{M}\p{N}_.-]+\}/gu;
  return placeholder;
}

export const hasPlaceholder = (key: string): boolean => key.includes("{");

const marksIn = (text: string): string[] => (hasPlaceholder(text) && text.match(placeholderPattern(text))) || [];

/** The paths, without their braces. */
export const placeholdersOf = (text: string): string[] => marksIn(text).map((mark) => mark.slice(1, -1));

/** The path, if the whole text is one placeholder. */
export const asPlaceholder = (text: string): string | undefined =>
  marksIn(text)[0] === text ? text.slice(1, -1) : undefined;

/** The name that a path starts with. */
export const rootOf = (path: string): string => path.split(".", 1)[0] as string;

/** A placeholder for which `textOf` has nothing stays as it is. */
export function fillPlaceholders(text: string, textOf: (path: string) => string | undefined): string {
  let filled = "";
  let position = 0;
  for (const mark of marksIn(text)) {
    const start = text.indexOf(mark, position);
    filled += text.slice(position, start) + (textOf(mark.slice(1, -1)) ?? mark);
    position = start + mark.length;
  }
  return filled + text.slice(position);
}

/** The pattern of all the keys that a key with placeholders can become: `seen:*` for `seen:{id}`. */
export const familyOf = (key: string): string =>
  hasPlaceholder(key) ? key.replace(placeholderPattern(key), "*") : key;

/** Escapes what a key may not hold, so that different values stay different keys. */
export function escapeForKey(value: string): string {
  if (value.length <= LONGEST_VALUE && /^[\w./:-]*$/.test(value)) return value;
  const text = value.length > LONGEST_VALUE ? `${startOf(value, LONGEST_VALUE)}…${fingerprint(value)}` : value;
  return text.normalize("NFC").replace(/[\s,=<>!{}%]/gu, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}
