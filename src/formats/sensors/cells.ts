import type { Value } from "../../model";
import type { DecimalMark, SeriesType } from "./mapping";
import { readNumber } from "./numbers";

const NO_READING = /^(?:|unavailable|unknown|nan|n\/a|na|null|-+|#n\/a|#[a-z/0]+[!?])$/i;
const TRUE = /^(?:true|on|yes|wahr|vrai)$/i;
const FALSE = /^(?:false|off|no|falsch|faux)$/i;

export const isNoReading = (cell: string): boolean => NO_READING.test(cell);
export const isBooleanWord = (cell: string): boolean => TRUE.test(cell) || FALSE.test(cell);
export const isMeasurement = (cell: string): boolean => isBooleanWord(cell) || readNumber(cell) !== undefined;

/** Undefined when the cell holds no value of that type. */
export function readValue(cell: string, type: SeriesType, decimal: DecimalMark): Value | undefined {
  if (type === "text") return cell.normalize("NFC");
  if (type === "boolean" && isBooleanWord(cell)) return TRUE.test(cell);
  const number = readNumber(cell)?.[decimal];
  if (type === "number") return number;
  return number === 0 || number === 1 ? number === 1 : undefined;
}
