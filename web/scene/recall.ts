// Keeps the values that were most recently asked for.

export function recall<Value>(
  kept: Map<number, Value>,
  key: number,
  most: number,
  make: () => Value,
) {
  const value = kept.get(key) ?? make();
  kept.delete(key);
  kept.set(key, value);
  for (const stale of [...kept.keys()].slice(0, -most)) kept.delete(stale);
  return value;
}
