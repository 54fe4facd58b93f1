import { type Parsed, parsed, unreadable } from "./parsed";
import { placeholderPattern } from "./placeholder";

const FORBIDDEN = /[\s,=<>!{}]/u;

export const doneKey = (skill: string): string => `done:${keyPart(skill)}`;
export const runningKey = (skill: string): string => `running:${keyPart(skill)}`;
export const failuresKey = (skill: string): string => `failures:${keyPart(skill)}`;

/** A skill's name may hold characters that a key may not: `Make tea` is done at `done:Make-tea`. */
const keyPart = (skill: string): string => skill.replace(/[\s,=<>!{}]+/gu, "-");

const BUILT_IN_KINDS = ["done", "running", "failures"] as const;

/** Reads a key that the workbench keeps for each skill. `skill` is the name as a key spells it. */
export function builtInOf(key: string): { kind: (typeof BUILT_IN_KINDS)[number]; skill: string } | undefined {
  for (const kind of BUILT_IN_KINDS) {
    if (key[kind.length] === ":" && key.startsWith(kind)) return { kind, skill: key.slice(kind.length + 1) };
  }
  return undefined;
}

export const isBuiltInKey = (key: string): boolean => builtInOf(key) !== undefined;
export const isDoneKey = (key: string): boolean => key.startsWith("done:");

/** A file that skills hand to each other: true once it has been written. */
export const fileKey = (path: string): string => `file:${path}`;
export const isFileKey = (key: string): boolean => key.startsWith("file:");

/** A model's own notes: written by inference, readable by no condition. */
export const isScratchKey = (key: string): boolean => key.startsWith("scratch.");

export function parseKey(text: string, options: { placeholders?: boolean } = {}): Parsed<string> {
  const key = text.normalize("NFC");
  if (key === "") return unreadable("a key cannot be empty");
  const forbidden = FORBIDDEN.exec(options.placeholders ? key.replace(placeholderPattern(key), "_") : key)?.[0];
  if (forbidden === undefined) return parsed(key);
  return unreadable(`the key "${key}" holds ${/\s/u.test(forbidden) ? "white space" : `"${forbidden}"`}`);
}

/** `*` stands for any text. Takes linear passes, so no pattern can hang. */
export function matchesPattern(pattern: string, key: string): boolean {
  const star = pattern.indexOf("*");
  if (star < 0) return pattern === key;
  const head = pattern.slice(0, star);
  if (!key.startsWith(head)) return false;
  if (star === pattern.length - 1) return true;
  const parts = pattern.slice(star + 1).split("*");
  const tail = parts.pop() ?? "";
  let position = head.length;
  for (const part of parts) {
    const found = key.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return key.length - tail.length >= position && key.endsWith(tail);
}

/** A key of the pattern `from`, with what each `*` stood for put into the pattern `to`. */
export function movedKey(key: string, from: string, to: string): string {
  const [parts, newParts] = [from.split("*"), to.split("*")];
  let [position, moved] = [parts[0]?.length ?? 0, newParts[0] ?? ""];
  for (const [index, part] of parts.slice(1).entries()) {
    const end = index === parts.length - 2 ? key.length - part.length : key.indexOf(part, position);
    moved += key.slice(position, end) + newParts[index + 1];
    position = end + part.length;
  }
  return moved;
}

/** The order of every sorted list of names. JavaScript's own order differs above U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
  }
  return a.length - b.length;
}
