/** Lists of numbers in one array, which is quicker to walk. List `n` runs from `starts[n]` up to `starts[n + 1]`. */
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
  for (let index = 0; index < lists.length; index++) items.set(lists[index] as number[], starts[index]);
  return { starts, items };
}
