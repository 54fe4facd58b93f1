/** Lists of numbers in one array, which is quicker to make and to walk. List `n` runs from `starts[n]` up to `starts[n + 1]`. */
export interface PackedLists {
  starts: Int32Array;
  items: Int32Array;
}

export function pack(lists: readonly (readonly number[])[]): PackedLists {
  const starts = new Int32Array(lists.length + 1);
  let size = 0;
  for (let index = 0; index < lists.length; index++) {
    size += (lists[index] as number[]).length;
    starts[index + 1] = size;
  }
  const items = new Int32Array(size);
  for (let index = 0, next = 0; index < lists.length; index++) {
    const list = lists[index] as number[];
    for (let at = 0; at < list.length; at++) items[next++] = list[at] as number;
  }
  return { starts, items };
}

/** For each number below `count`, the lists that hold it, in rising order. */
export function invert(lists: PackedLists, count: number): PackedLists {
  const starts = new Int32Array(count + 1);
  const items = new Int32Array(lists.items.length);
  for (let at = 0; at < items.length; at++) (starts[lists.items[at] as number] as number)++;
  for (let item = 0; item < count; item++) (starts[item + 1] as number) += starts[item] as number;
  // Each list is filled from its end, which leaves its start behind.
  for (let at = items.length - 1, index = lists.starts.length - 2; at >= 0; at--) {
    while ((lists.starts[index] as number) > at) index--;
    items[--(starts[lists.items[at] as number] as number)] = index;
  }
  return { starts, items };
}

export const lengthAt = ({ starts }: PackedLists, index: number): number =>
  (starts[index + 1] as number) - (starts[index] as number);

export const listAt = ({ starts, items }: PackedLists, index: number): number[] => [
  ...items.subarray(starts[index], starts[index + 1]),
];
