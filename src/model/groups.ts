export function addToGroup<Row, Key>(groups: Map<Key, Row[]>, key: Key, row: Row): void {
  const group = groups.get(key) ?? [];
  group.push(row);
  groups.set(key, group);
}

/** Does what `Map.groupBy` does, which Node 20 does not have. */
export function groupBy<Row, Key>(rows: readonly Row[], keyOf: (row: Row) => Key): Map<Key, Row[]> {
  const groups = new Map<Key, Row[]>();
  for (const row of rows) addToGroup(groups, keyOf(row), row);
  return groups;
}

/** Returns the function that gives a row's key, which is made of some of its columns. */
export const keyFrom =
  <Column extends string>(columns: readonly Column[]) =>
  (row: Record<Column, unknown>): string =>
    JSON.stringify(columns.map((column) => row[column]));

/** Keeps the first row of each group. */
export const firstOfEach = <Row>(rows: readonly Row[], keyOf: (row: Row) => unknown): Row[] =>
  [...groupBy(rows, keyOf).values()].flatMap((group) => group.slice(0, 1));

/** Returns the value that all of a list are equal to. That is null if they differ, or if the list is empty. */
export const sharedValue = <Value>(values: readonly Value[]): Value | null =>
  new Set(values).size === 1 ? (values[0] ?? null) : null;
