/** The value at a key, which is made and stored if there is none yet. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** As `Map.groupBy`, which the oldest browsers that we support lack. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entryOf(groups, keyOf(item), () => []).push(item);
  return groups;
}

export const distinct = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** The list with an item added, or removed if it was there. */
export const toggled = <Item>(list: Item[] = [], item: Item): Item[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

export const range = (first: number, end: number): number[] =>
  Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
