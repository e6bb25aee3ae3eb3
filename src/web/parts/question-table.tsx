/** A question's table on a page. It has the columns and the orders of the command, and a link to the same rows as CSV. */
import type { Child } from 'hono/jsx';
import type { Column, Style } from '../../questions/question.ts';
import type { Listing } from '../data/listing.ts';
import { idOf, rootOf, useView } from '../view.ts';
import { Badge } from './boxes.tsx';
import { Limited } from './limited.tsx';
import { ViewLink } from './links.tsx';
import { type Sorting, Table } from './table.tsx';

export const TONES: Partial<Record<Style, string>> = { green: 'up', red: 'down', yellow: 'degraded', cyan: 'starting' };

const ROWS_AT_FIRST = 25;

/** Those of these columns that a row has say what it is about. */
const SUBJECT_COLUMNS = [
  ...['source', 'feed', 'cluster_id', 'replica_id', 'id', 'name', 'started_at', 'seen_at', 'cause'],
  ...[
    'gpu_model',
    'gpu',
    'market',
    'provider',
    'segment',
    'offer_id',
    'contract',
    'month',
    'rule',
    'subject',
    'channel',
  ],
];

interface QuestionTableProps<Row, Options, Key extends string> {
  of: Listing<Row, Options, Key>;
  /** The columns that there is room for, if not all. */
  show?: NoInfer<Key>[];
  /** Functions that draw the cells that are more than text, such as links. Each is given what the cell would be. */
  cells?: Partial<Record<NoInfer<Key>, (row: NoInfer<Row>, content: Child) => Child>>;
  /** A last column, of what the reader can do with a row. */
  action?: { header: string; cell(row: NoInfer<Row>): Child };
  /** What the rows are, if that is not the table's name. */
  noun?: string;
  limit?: number;
  /** Which rows come first, as in `latest`. */
  which?: string;
  isOpen?(row: NoInfer<Row>): boolean;
  /** Gives the notes that explain a mark in some of the rows that are shown. */
  notes?(shown: NoInfer<Row>[]): (string | false)[];
}

function styled<Row>(column: Column<Row>, row: Row): Child {
  const text = column.cell(row)?.trim();
  const style = column.style?.(row);
  const tone = style && TONES[style];
  if (text && tone) return <Badge tone={tone}>{text}</Badge>;
  return text && style === 'bold' ? <b>{text}</b> : text;
}

/** Says whether the rows are sorted by a column, and where its header leads. It is null if they cannot be. */
export function sortStateOf<Row, Options, Key extends string>(
  { name, question, shown }: Listing<Row, Options, Key>,
  key: string,
) {
  const usual = question.orders?.[key]?.direction;
  if (!usual) return null;
  const direction = shown.options.sort === key ? (shown.options.order ?? usual) : undefined;
  const opposite = usual === 'asc' ? 'desc' : 'asc';
  return { direction, next: { sort: `${name}.${key}`, order: direction === usual ? opposite : null } };
}

export const csvAddress = ({ question, query }: { question: { name: string }; query: URLSearchParams }): string =>
  `api/v1/tables/${question.name}.csv?${query}`;

export function QuestionTable<Row extends object, Options, Key extends string>(
  props: QuestionTableProps<Row, Options, Key>,
) {
  const {
    of: listing,
    show,
    cells,
    action,
    noun = listing.name,
    limit = ROWS_AT_FIRST,
    which = 'first',
    isOpen,
    notes,
  } = props;
  const { place } = useView();
  const declared = listing.question.columns(listing.shown);
  const keys = show ?? Object.keys(declared).filter((key): key is Key => key in declared);

  function sortingOf(key: Key, header: string): Sorting | undefined {
    const state = place && listing.total > 1 ? sortStateOf(listing, key) : null;
    return state ? { direction: state.direction, control: <ViewLink set={state.next}>{header}</ViewLink> } : undefined;
  }
  const columns = keys.map((key) => {
    const column = declared[key];
    const header = column.header.replace(/^[a-z]/, (initial) => initial.toUpperCase());
    const cell = (row: Row) => (cells?.[key] ? cells[key](row, styled(column, row)) : styled(column, row));
    return { ...column, header, cell, sorting: sortingOf(key, header) };
  });
  // The saved report never changes, and so needs no ids.
  const subjectOf = (row: Row) => idOf('row', listing.name, ...SUBJECT_COLUMNS.map((name) => Reflect.get(row, name)));
  // Open rows are shown past the limit, but must not push the rest of the page away unless the reader asked for all.
  const scrollsPastLimit = Boolean(place && !place.choices.all?.includes(listing.name));
  const order = listing.isSorted ? { which: 'first in this order' } : { which, isOpen };

  return (
    <>
      <Limited {...listing} noun={noun} limit={limit} {...order}>
        {(shown) => (
          <>
            <Table
              rows={shown}
              columns={action ? [...columns, action] : columns}
              idOf={place ? subjectOf : undefined}
              isScrolling={scrollsPastLimit && shown.length > limit}
            />
            {notes?.(shown).map((note) => note && <p class="note">{note}</p>)}
          </>
        )}
      </Limited>
      {place && (
        <p class="note">
          <a href={rootOf(place.path) + csvAddress(listing)}>Save the {noun} as CSV</a>
        </p>
      )}
    </>
  );
}
