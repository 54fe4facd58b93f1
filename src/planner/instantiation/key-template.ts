import { escapeForKey, fillPlaceholders, type Parameter, placeholdersOf } from "../../model";
import type { Row } from "./join";
import { slotOf } from "./rows";

const spellings = new WeakMap<Parameter["values"], Map<string, number[]>>();

/** The numbers of a parameter's objects, by how a key spells them. */
function spellingsOf({ values }: Parameter): Map<string, number[]> {
  let numbers = spellings.get(values);
  if (numbers) return numbers;
  numbers = new Map();
  for (const [number, value] of values.entries()) {
    const text = escapeForKey(String(value));
    numbers.set(text, [...(numbers.get(text) ?? []), number]);
  }
  spellings.set(values, numbers);
  return numbers;
}

/** Reads the objects back out of a key such as `link:hall:study`. Where names hold the separator, there may be several ways. */
export function keyReader(parameters: readonly Parameter[], template: string): (key: string) => Row[] {
  const slots = placeholdersOf(template).map((path) => slotOf(parameters, path));
  const objects = slots.map((slot) => spellingsOf(parameters[slot] as Parameter));
  const [head = "", ...tails] = fillPlaceholders(template, () => "{").split("{");
  const blank = parameters.map(() => -1);
  const read = (key: string, start: number, place: number, row: Row, rows: Row[]): Row[] => {
    if (place === slots.length) {
      if (start === key.length) rows.push(row);
      return rows;
    }
    const slot = slots[place] as number;
    const tail = tails[place] as string;
    const earliest = place === slots.length - 1 ? Math.max(start, key.length - tail.length) : start;
    for (let end = key.indexOf(tail, earliest); end >= 0; end = end < key.length ? key.indexOf(tail, end + 1) : -1) {
      for (const object of objects[place]?.get(key.slice(start, end)) ?? []) {
        if (row[slot] === -1 || row[slot] === object)
          read(key, end + tail.length, place + 1, row.with(slot, object), rows);
      }
    }
    return rows;
  };
  return (key) => (key.startsWith(head) ? read(key, head.length, 0, blank, []) : []);
}
