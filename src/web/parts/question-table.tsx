/** A question's table on a page. It has the columns and the order of the command, and a link to the same rows as CSV. */
import type { Child } from 'hono/jsx';
import type { Column, Question, Style } from '../../questions/question.ts';
import type { Filters } from '../../settings/filters.ts';
import { rootOf, useView, useWindow, ViewContext } from '../view.ts';
import { Badge } from './boxes.tsx';
import { type Sorting, Table } from './table.tsx';

export const TONES: Partial<Record<Style, string>> = { green: 'up', red: 'down', yellow: 'degraded', cyan: 'starting' };

interface QuestionTableProps<Row, Options, Key extends string> {
  question: Question<Row, Options, Key>;
  /** The flags with which the rows were loaded. The window, the filters and the currency are those of the page. */
  flags?: Record<string, string>;
  rows: readonly NoInfer<Row>[];
  /** The columns that there is room for, if not all. */
  show?: NoInfer<Key>[];
  /** Functions that draw the cells that are more than text, such as links. */
  cells?: Partial<Record<NoInfer<Key>, (row: NoInfer<Row>) => Child>>;
  sortingOf?(key: Key, header: string): Sorting;
}

function styled<Row>(column: Column<Row>, row: Row): Child {
  const text = column.cell(row)?.trim();
  const style = column.style?.(row);
  const tone = style && TONES[style];
  if (text && tone) return <Badge tone={tone}>{text}</Badge>;
  return text && style === 'bold' ? <b>{text}</b> : text;
}

/** Returns a question's columns, for the window and the currency of the page. */
export function useColumns<Row, Options, Key extends string>(
  question: Question<Row, Options, Key>,
  flags: Record<string, string>,
) {
  const { currency } = useView().frame;
  return question.columns({ window: useWindow(), currency, options: question.optionsOf(flags) });
}

export function QuestionTable<Row, Options, Key extends string>(props: QuestionTableProps<Row, Options, Key>) {
  const { question, flags = {}, rows, show, cells, sortingOf } = props;
  const declared = useColumns(question, flags);
  const keys = show ?? Object.keys(declared).filter((key): key is Key => key in declared);
  const columns = keys.map((key) => {
    const column = declared[key];
    const header = column.header.replace(/^[a-z]/, (initial) => initial.toUpperCase());
    const cell = cells?.[key] ?? ((row: Row) => styled(column, row));
    return { ...column, header, cell, sorting: sortingOf?.(key, header) };
  });
  return (
    <>
      <Table rows={rows} columns={columns} />
      <CsvLink question={question} flags={flags} />
    </>
  );
}

/** The saved report has no links. */
function CsvLink({ question, flags }: { question: Pick<Question, 'name' | 'flags'>; flags?: Record<string, string> }) {
  const { frame, place } = useView();
  if (!place) return null;
  const { since, until, time_zone, ends_now } = frame.window;
  const end = ends_now ? undefined : until.toJSON();
  const scope = {
    ...frame.filters,
    since: since.toJSON(),
    until: end ?? 'now',
    at: end,
    time_zone,
    currency: frame.currency,
  };
  const given = Object.entries({ ...scope, ...flags }).filter(
    ([name, value]) => name in question.flags && value !== undefined,
  );
  const query = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
  return (
    <p class="note">
      <a href={`${rootOf(place.path)}api/v1/tables/${question.name}.csv?${query}`}>
        Save the {question.name.replaceAll('-', ' ')} as CSV
      </a>
    </p>
  );
}

/** The tables inside this were loaded with other filters than those of the page's address. */
export function WithFilters({ filters, children }: { filters: Filters; children: Child }) {
  const view = useView();
  return <ViewContext value={{ ...view, frame: { ...view.frame, filters } }}>{children}</ViewContext>;
}
