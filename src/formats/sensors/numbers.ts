import { asNumber } from "../../model";
import type { DecimalMark } from "./mapping";

/** One mark with three digits after it may be a decimal mark, or may group thousands. */
const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const BY_MARK = {
  point: /^[+-]?(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  comma: /^[+-]?(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d*)?(?:e[+-]?\d+)?$/i,
};
const NETWORK_ADDRESS = /^\d+(?:\.\d+){3}$/;
const LONGEST = 60;

export interface WrittenNumber {
  /** The value under each decimal mark. The two differ only when the spelling leaves the mark open. */
  point: number;
  comma: number;
  /** The mark that the spelling proves. */
  proves?: DecimalMark;
}

function under(mark: DecimalMark, text: string): number | undefined {
  if (!BY_MARK[mark].test(text)) return undefined;
  return asNumber(mark === "point" ? text.replace(/[, '’]/g, "") : text.replace(/[. '’]/g, "").replace(",", "."));
}

function tidied(cell: string): string {
  const text = /[^ -~]/.test(cell) ? cell.normalize("NFKC").replace(/[−–]/, "-") : cell;
  if (text.startsWith("(") && text.endsWith(")")) return `-${text.slice(1, -1)}`;
  return text.endsWith("-") ? `-${text.slice(0, -1)}` : text;
}

/** Up to this many digits, a whole number is exact, and so is its division by a power of ten. */
const EXACT_DIGITS = 15;
const LONGEST_DECIMAL = 30;
const [ZERO, POINT, MINUS] = [48, 46, 45];

/** Most readings are digits with perhaps a sign and a point, and need no patterns. */
function readPlain(cell: string): WrittenNumber | undefined {
  const first = cell.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let scale = 0;
  for (let index = first; index < cell.length; index++) {
    const code = cell.charCodeAt(index);
    if (code === POINT && scale === 0 && index > first) scale = 1;
    else if (code >= ZERO && code <= ZERO + 9) {
      digits = digits * 10 + (code - ZERO);
      scale *= 10;
    } else return undefined;
  }
  if (cell.length === first || scale === 1 || (scale === 1000 && EITHER.test(cell))) return undefined;
  if (cell.length > (scale === 0 ? EXACT_DIGITS : LONGEST_DECIMAL)) return undefined;
  const value = cell.length > EXACT_DIGITS ? Number(cell) : ((first === 1 ? -1 : 1) * digits) / (scale || 1);
  return { point: value, comma: value, proves: scale === 0 ? undefined : "point" };
}

export function readNumber(cell: string): WrittenNumber | undefined {
  const plain = readPlain(cell);
  if (plain) return plain;
  if (cell.length > LONGEST || NETWORK_ADDRESS.test(cell)) return undefined;
  const text = tidied(cell);
  // A serial number this long would lose its last digits.
  if (/^\d{16,}$/.test(text) && !Number.isSafeInteger(Number(text))) return undefined;
  const point = under("point", text);
  const comma = point === undefined || !text.includes(".") || EITHER.test(text) ? under("comma", text) : undefined;
  if (point === undefined) return comma === undefined ? undefined : { point: comma, comma, proves: "comma" };
  return comma === undefined ? { point, comma: point, proves: "point" } : { point, comma };
}
