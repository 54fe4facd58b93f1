import { excerptOf } from "../../world";

export type DataType = "text" | "number" | "boolean" | "null" | "list" | "map";

/** What many values at one place have in common, without the values. */
export interface DataShape {
  type: DataType;
  /** One of the values, short. */
  sample: string;
  /** How many values were seen here. */
  count: number;
  fields: Map<string, DataShape>;
  /** Of a list's items. */
  item?: DataShape;
}

const MOST = { depth: 6, fields: 100, items: 10, sampleCharacters: 40 };

export function typeOf(value: unknown): DataType {
  if (value === null || value === undefined) return "null";
  if (typeof value === "number" || typeof value === "bigint") return "number";
  if (typeof value === "boolean") return "boolean";
  if (typeof value !== "object") return "text";
  return Array.isArray(value) ? "list" : "map";
}

function sampleOf(value: unknown, type: DataType): string {
  if (type === "list") return `a list of ${(value as unknown[]).length}`;
  if (type === "map") return "a record";
  return type === "text" ? JSON.stringify(excerptOf(String(value), MOST.sampleCharacters)) : String(value);
}

/** Takes one more value into a shape, which it changes. The first value that is not null gives the type. */
export function widen(known: DataShape | undefined, value: unknown, depth = 0): DataShape {
  const type = typeOf(value);
  const shape: DataShape =
    known && known.type !== "null" ? known : { type, sample: sampleOf(value, type), count: 0, fields: new Map() };
  shape.count += 1;
  if (depth >= MOST.depth) return shape;
  if (Array.isArray(value))
    for (const item of value.slice(0, MOST.items)) shape.item = widen(shape.item, item, depth + 1);
  if (type !== "map") return shape;
  for (const [name, inner] of Object.entries(value as object)) {
    if (shape.fields.has(name) || shape.fields.size < MOST.fields)
      shape.fields.set(name, widen(shape.fields.get(name), inner, depth + 1));
  }
  return shape;
}
