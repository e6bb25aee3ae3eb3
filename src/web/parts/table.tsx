import type { Child } from 'hono/jsx';
import type { Direction } from '../../questions/orders.ts';

/** `control` stands in the header in place of its text, and `direction` is set if the rows are sorted by this column. */
export type Sorting = { control: Child; direction?: Direction };

const SORTED = { asc: 'ascending', desc: 'descending' } as const;

interface Column<Row> {
  header: string;
  cell(row: Row): Child;
  isNumber?: boolean;
  /** Prose takes the room that is left, and a whole line on a narrow screen. */
  isProse?: boolean;
  sorting?: Sorting;
}

const isBlank = (content: Child) => content === null || content === undefined || content === '' || content === false;

interface TableProps<Row> {
  rows: readonly Row[];
  columns: Column<NoInfer<Row>>[];
  /** Gives a row its id. Of rows with the same one, only the first has it. */
  idOf?(row: Row): string;
  /** The rows scroll in a box of their own. */
  isScrolling?: boolean;
}

/** A column with nothing in it is left out. On a narrow screen each row becomes a block, in which every cell has its header beside it. */
export function Table<Row>({ rows, columns, idOf, isScrolling }: TableProps<Row>) {
  const ids = rows.map((row) => idOf?.(row));
  const firstWithId = new Map([...ids.entries()].reverse().map(([index, id]) => [id, index]));
  const cells = rows.map((row) => columns.map((column) => column.cell(row)));
  const shown = columns
    .map((column, index) => ({
      ...column,
      index,
      style: column.isNumber ? 'number' : column.isProse ? 'prose' : undefined,
    }))
    .filter(({ index }) => cells.some((row) => !isBlank(row[index])));
  return (
    <div class={isScrolling ? 'table scrolling' : 'table'} tabindex={isScrolling ? 0 : undefined}>
      <table>
        <thead>
          <tr>
            {shown.map(({ header, style, sorting }) => (
              <th class={style} aria-sort={sorting?.direction && SORTED[sorting.direction]}>
                {sorting?.control ?? header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {cells.map((row, place) => (
            <tr id={firstWithId.get(ids[place]) === place ? ids[place] : undefined}>
              {shown.map(({ header, style, index }) =>
                isBlank(row[index]) ? (
                  <td class={`blank ${style ?? ''}`} />
                ) : (
                  <td class={style} data-header={header}>
                    {row[index]}
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
