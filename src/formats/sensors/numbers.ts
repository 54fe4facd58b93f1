import { asNumber } from "../../model";
import type { DecimalMark } from "./mapping";

const PLAIN = /^-?(?:0|[1-9]\d{0,14})$/;
/** One mark with three digits after it may be a decimal mark, or may group thousands. */
const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN_DECIMAL = /^-?\d{1,15}\.\d{1,20}$/;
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

export function readNumber(cell: string): WrittenNumber | undefined {
  if (PLAIN.test(cell)) return { point: Number(cell), comma: Number(cell) };
  if (PLAIN_DECIMAL.test(cell) && !EITHER.test(cell))
    return { point: Number(cell), comma: Number(cell), proves: "point" };
  if (cell.length > LONGEST || NETWORK_ADDRESS.test(cell)) return undefined;
  const text = tidied(cell);
  // A serial number this long would lose its last digits.
  if (/^\d{16,}$/.test(text) && !Number.isSafeInteger(Number(text))) return undefined;
  const point = under("point", text);
  const comma = point === undefined || !text.includes(".") || EITHER.test(text) ? under("comma", text) : undefined;
  if (point === undefined) return comma === undefined ? undefined : { point: comma, comma, proves: "comma" };
  return comma === undefined ? { point, comma: point, proves: "point" } : { point, comma };
}
