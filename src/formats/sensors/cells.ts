import type { Value } from "../../model";
import type { DecimalMark, Series } from "./mapping";
import { readQuantity } from "./units";

const NO_READING = /^(?:|unavailable|unknown|nan|n\/a|na|null|-+|#n\/a|#[a-z/0]+[!?])$/i;
const TRUE = /^(?:true|on|yes|wahr|vrai)$/i;
const FALSE = /^(?:false|off|no|falsch|faux)$/i;

export const isNoReading = (cell: string): boolean => NO_READING.test(cell);
export const isBooleanWord = (cell: string): boolean => TRUE.test(cell) || FALSE.test(cell);
export const isMeasurement = (cell: string): boolean => isBooleanWord(cell) || readQuantity(cell) !== undefined;

/** Undefined when the cell holds no value of the series' type, or one in another unit. */
export function readValue(cell: string, { type, unit }: Series, decimal: DecimalMark): Value | undefined {
  if (type === "text") return cell.normalize("NFC");
  if (type === "boolean" && isBooleanWord(cell)) return TRUE.test(cell);
  const quantity = readQuantity(cell);
  if (quantity?.unit !== undefined && quantity.unit !== unit) return undefined;
  const number = quantity?.number[decimal];
  if (type === "number") return number;
  return number === 0 || number === 1 ? number === 1 : undefined;
}
