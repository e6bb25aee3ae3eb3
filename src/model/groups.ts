/** This is `Map.groupBy`, which Node 20 does not have. */
export function groupBy<Row, Key>(rows: readonly Row[], keyOf: (row: Row) => Key): Map<Key, Row[]> {
  const groups = new Map<Key, Row[]>();
  for (const row of rows) if (!groups.get(keyOf(row))?.push(row)) groups.set(keyOf(row), [row]);
  return groups;
}

/** Keeps the first row of each group. */
export const firstOfEach = <Row>(rows: readonly Row[], keyOf: (row: Row) => unknown): Row[] =>
  [...groupBy(rows, keyOf).values()].flatMap((group) => group.slice(0, 1));
