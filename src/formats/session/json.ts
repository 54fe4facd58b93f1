import { type Parsed, parsed, unreadable } from "../../model";

export type Fields = Record<string, unknown>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function parseJson(text: string): Parsed<unknown> {
  try {
    return parsed(JSON.parse(text));
  } catch (error) {
    return unreadable(`not valid JSON: ${(error as Error).message}`);
  }
}

export const valueIfOk = <Value>(result: Parsed<Value>): Value | undefined => (result.ok ? result.value : undefined);
