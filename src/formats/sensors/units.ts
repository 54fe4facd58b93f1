import { readNumber, type WrittenNumber } from "./numbers";

/** A list, so that `2nd floor` and `5G` stay text. */
const UNITS =
  /%(?: ?RH)?|‰|°(?: ?[CF])?|[kM]?Wh?|[mk]?V|mAh?|[kMG]?Hz|[hk]?Pa|m?bar|psi|mmHg|inHg|pp[mb]|lx|lux|dB[mA]?|rpm|[mck]m|km\/h|m\/s|mph|mm\/h|[mk]g|lbs?|m[lL]|m3(?:\/h)?|[lL]\/min|[μum]g\/m3|W\/m2|ms|min|[kMG]B/;
/** These need a space before them, since `1A` and `3F` are more often rooms and floors. */
const LETTERS = /[ACFKLghlms]/;
const WITH_UNIT = new RegExp(`^(.*?\\d)(?: ?(${UNITS.source})| (${LETTERS.source}))$`);
const LONGEST = 70;

interface Quantity {
  number: WrittenNumber;
  unit?: string;
}

/** A number, alone or with its unit: `21`, `21 °C`, `45%`. */
export function readQuantity(cell: string): Quantity | undefined {
  const bare = readNumber(cell);
  if (bare) return { number: bare };
  if (cell.length > LONGEST) return undefined;
  const [, digits, unit, letter] = WITH_UNIT.exec(cell.replace("º", "°").normalize("NFKC")) ?? [];
  const number = digits === undefined ? undefined : readNumber(digits);
  return number && { number, unit: (unit ?? letter)?.replace(" ", "") };
}
