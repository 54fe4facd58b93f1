/** Where the cursor is in YAML or JSON. */
export interface CursorPlace {
  /** The keys above it, outermost first. Lists add nothing. */
  path: string[];
  /** What has been typed of the key or value, without its opening quote. */
  typed: string;
  isQuoted: boolean;
  /** It follows `key:` directly, so only a value can go here. */
  followsKey: boolean;
}

interface Level {
  /** A column, or the bracket that opened it. */
  start: number | "[" | "{";
  key?: string;
  /** Its value began on the key's line, so deeper lines only continue that text. */
  hasText?: boolean;
}

type Token = Pick<CursorPlace, "typed" | "isQuoted">;
const NO_TOKEN: Token = { typed: "", isQuoted: false };
const QUOTED = /^(?:"((?:[^"\\]|\\.)*)("?)|'([^']*)('?))/;
const PLAIN = { block: /^.*?(?=:\s|\s#|$)/, flow: /^.*?(?=:\s|\s#|[,\]}]|$)/ };

const isFlow = (level: Level | undefined): boolean => typeof level?.start === "string";

/** Gives false for a line that only continues a text. */
function enterLine(levels: Level[], column: number): boolean {
  if (isFlow(levels.at(-1))) return true;
  while (Number(levels.at(-1)?.start) >= column) levels.pop();
  if (levels.at(-1)?.hasText) return false;
  levels.push({ start: column });
  return true;
}

function takeMark(levels: Level[], level: Level, mark: string, token: Token | undefined): boolean {
  if (mark === "[" || mark === "{") levels.push({ start: mark });
  else if ((mark === "]" || mark === "}") && isFlow(level)) levels.pop();
  else if (mark === "," && isFlow(level)) level.key = undefined;
  else if (mark === ":") level.key ??= token?.typed.trim();
  else return false;
  return true;
}

/** Gives the token that is still open at the end of the line, if something may be typed there. */
function scanLine(levels: Level[], line: string): Token | undefined {
  let [rest, token, isOpen] = [line.trimStart(), NO_TOKEN, true];
  for (let level = levels.at(-1); rest !== "" && level; level = levels.at(-1)) {
    if (rest.startsWith("#") || rest.startsWith("//")) return undefined;
    let length = 1;
    if (takeMark(levels, level, rest.charAt(0), token)) [token, isOpen] = [NO_TOKEN, !/^[\]}]/.test(rest)];
    else {
      const quoted = QUOTED.exec(rest);
      const plain = PLAIN[isFlow(level) ? "flow" : "block"].exec(rest)?.[0] ?? rest;
      token = { typed: quoted ? (quoted[1] ?? quoted[3] ?? "") : plain, isQuoted: quoted !== null };
      isOpen = !(quoted?.[2] || quoted?.[4]);
      level.hasText = level.key !== undefined && !plain.startsWith("&");
      length = Math.max(1, (quoted?.[0] ?? plain).length);
    }
    rest = rest.slice(length).trimStart();
  }
  return isOpen ? token : undefined;
}

/** Reads only the text before the cursor. A parser is no help here, since half-typed text is rarely valid. */
export function cursorPlace(before: string): CursorPlace | undefined {
  const lines = before.split("\n");
  const levels: Level[] = [];
  let token: Token | undefined;
  for (const [index, line] of lines.entries()) {
    const isLast = index === lines.length - 1;
    if (!isLast && /^\s*(#|$)/.test(line)) continue;
    const column = /^\s*(?:-\s+)*/.exec(line)?.[0].length ?? 0;
    token = enterLine(levels, column) ? scanLine(levels, line.slice(column) + (isLast ? "" : " ")) : undefined;
  }
  const path = levels.flatMap(({ key }) => key ?? []);
  return token && { ...token, path, followsKey: levels.at(-1)?.key !== undefined };
}
