const AT_ONCE = 32;

/** Maps files a few at a time, in order. Looking at a small file is nearly all waiting, above all in a browser. */
export async function severalAtOnce<Item, Result>(
  items: readonly Item[],
  look: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < items.length)
    results.push(...(await Promise.all(items.slice(results.length, results.length + AT_ONCE).map(look))));
  return results;
}
