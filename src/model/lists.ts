const MOST_NAMED = 3;

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The starts and all that they lead to, nearest first. Lazy, so that a caller can stop early. */
export function* spread<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Generator<Node> {
  const seen = new Set(starts);
  for (const node of seen) {
    yield node;
    for (const other of next(node)) seen.add(other);
  }
}

/** `a`, `a and b`, `a, b, c and 4 more`. */
export function inWords(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMED);
  const last = names.length > MOST_NAMED ? `${names.length - MOST_NAMED} more` : shown.pop();
  return shown.length === 0 ? (last ?? "") : `${shown.join(", ")} and ${last}`;
}

export const toggled = <Item>(items: readonly Item[], item: Item): Item[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

/** The name, or the first of name-2, name-3… that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}
