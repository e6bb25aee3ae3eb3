/** The rows of one table on a page. They always come from a question, which also sorts them and makes their CSV. */
import { loadIn, streamIn } from '../../questions/ask.ts';
import type { Direction } from '../../questions/orders.ts';
import type { Question, Shown } from '../../questions/question.ts';
import { joinNames } from '../../settings/fields.ts';
import type { PageScope } from '../address.ts';
import { MOST_ROWS_AT_FIRST, MOST_ROWS_DRAWN } from '../limits.ts';

type Flags = Record<string, string>;

export interface Listing<Row, Options, Key extends string> {
  /** An address sorts the table with `sort=NAME.COLUMN`, and shows it whole with `all=NAME`. */
  name: string;
  question: Question<Row, Options, Key>;
  /** The query under which the API has these rows. */
  query: URLSearchParams;
  shown: Shown<Options>;
  rows: Row[];
  total: number;
  /** Whether the reader has chosen the order. */
  isSorted: boolean;
  /** Whether more rows would be read if the table were asked for whole. */
  canLoadMore: boolean;
  /** In the JSON of a page, a table is its rows. */
  toJSON(): Row[];
}

interface ListingOptions<Row> {
  flags?: Flags;
  /** The rows that the page has loaded anyway, in the order of the flags. The question is then asked only for another order. */
  rows?: Row[];
  /** How many rows there are in all, if the page knows that and `rows` are only the first. */
  total?: number;
  /** Picks the rows that belong in the table, where the question has no flag for that. */
  keep?(row: Row): boolean;
  /** The list grows with the history, so only its start is read. */
  isLong?: boolean;
}

/** Returns how many rows of a long list are read. */
export const mostRowsOf = ({ choices }: PageScope, name: string): number =>
  choices.all.includes(name) ? MOST_ROWS_DRAWN : MOST_ROWS_AT_FIRST;

export async function loadListing<Row, Options, Key extends string>(
  scope: PageScope,
  name: string,
  question: Question<Row, Options, Key>,
  options: ListingOptions<NoInfer<Row>> = {},
): Promise<Listing<Row, Options, Key>> {
  const { keep = () => true, isLong = false } = options;
  const sorting = sortingOf(scope, name, question);
  const flags = { ...options.flags, ...sorting };
  const limited = isLong ? { ...flags, limit: mostRowsOf(scope, name) } : flags;

  async function load(): Promise<{ rows: Row[]; total?: number }> {
    if (options.rows && !sorting) return { rows: options.rows, total: options.total };
    if (options.total === undefined) return loadIn(scope, question, limited);
    // Streaming spares the count of all the rows, which takes as long as reading them.
    const rows = [];
    for await (const row of streamIn(scope, question, limited)) rows.push(row);
    return { rows, total: options.total };
  }
  const loaded = await load();
  const rows = loaded.rows.filter(keep);
  return {
    name,
    question,
    query: queryOf(scope, question, flags),
    shown: {
      window: scope.window,
      currency: scope.currency,
      namesakes: scope.namesakes,
      options: question.optionsOf(flags),
    },
    rows,
    total: isLong ? (loaded.total ?? rows.length) : rows.length,
    isSorted: sorting !== null,
    canLoadMore: isLong && !scope.choices.all.includes(name),
    toJSON: () => rows,
  };
}

function sortingOf(
  { choices }: PageScope,
  name: string,
  { orders = {}, defaultOrder }: Pick<Question, 'orders' | 'defaultOrder'>,
): { sort: string; order: Direction } | null {
  const [table, sort = ''] = choices.sort?.split('.') ?? (choices.order ? ['offers', defaultOrder] : []);
  const order = Object.hasOwn(orders, sort) ? orders[sort] : undefined;
  return table === name && order ? { sort, order: choices.order ?? order.direction } : null;
}

function queryOf(
  { window, filters, currency }: PageScope,
  question: Pick<Question, 'flags'>,
  flags: Flags,
): URLSearchParams {
  const end = window.endsNow ? undefined : window.until.toJSON();
  const scope = {
    ...filters,
    since: window.since.toJSON(),
    until: end ?? 'now',
    at: end,
    time_zone: window.timeZone,
    currency,
  };
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(scope)) {
    if (name in question.flags && value !== undefined) query.set(name, joinNames([value].flat().map(String)));
  }
  for (const [name, value] of Object.entries(flags)) query.set(name, value);
  return query;
}
