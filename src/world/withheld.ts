// In a log without its text, a fact holds one of these in place of a private value. No rule can be judged on it.
import type { Value } from "../model";

const LEAD = "(value left out ";

/** Equal values have the same number. */
export const withheldValue = (number: number): string => `${LEAD}${number})`;

export const isWithheld = (value: Value): boolean => typeof value === "string" && value.startsWith(LEAD);
