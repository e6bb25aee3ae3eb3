import type { Child } from 'hono/jsx';
import { decimal } from '../../model/format.ts';
import { MOST_ROWS_AT_FIRST, MOST_ROWS_DRAWN } from '../limits.ts';
import { useView } from '../view.ts';
import { ViewLink } from './links.tsx';

const MAX_FOLDED = 1000;

interface LimitedProps<Row> {
  /** An address with `all=NAME` lifts the limit. */
  name: string;
  /** What the rows are, if that is not the name. */
  noun?: string;
  rows: Row[];
  limit: number;
  /** Which rows are the ones shown, as in `latest`. */
  which: string;
  /** How many there are in all, if not all were read. */
  total?: number;
  /** More rows than these would be read if the list were asked for whole. */
  canLoadMore?: boolean;
  /** Rows that are open are shown even past the limit, up to `MOST_ROWS_AT_FIRST` rows in all. */
  isOpen?(row: Row): boolean;
  /** The saved report has the other rows in a fold, unless they are too large for that. */
  isLarge?: boolean;
  children(shown: Row[]): Child;
}

/** Draws the start of a list, and says so if that is not all of it. */
export function Limited<Row>({
  name,
  noun = name,
  rows,
  limit,
  which,
  total = rows.length,
  canLoadMore,
  isOpen,
  isLarge,
  children,
}: LimitedProps<Row>) {
  const { place } = useView();
  const all = place?.choices.all ?? [];
  const mostShown = Math.min(canLoadMore ? total : rows.length, MOST_ROWS_DRAWN);
  const atFirst = rows.filter((row, index) => index < limit || isOpen?.(row)).slice(0, MOST_ROWS_AT_FIRST);
  const shown = all.includes(name) ? rows.slice(0, mostShown) : atFirst;
  const kept = new Set(shown);
  const folded = place || isLarge ? [] : rows.filter((row) => !kept.has(row)).slice(0, MAX_FOLDED);
  return (
    <>
      {children(shown)}
      {shown.length < total && (
        <p class="note">
          {decimal(shown.length, 0)} of {decimal(total, 0)} {noun} are shown: the {which}.{' '}
          {place && shown.length < mostShown && (
            <ViewLink set={{ all: [...all, name].join() }}>
              Show {mostShown < total ? decimal(mostShown, 0) : 'all'} {noun}
            </ViewLink>
          )}
        </p>
      )}
      {folded.length > 0 && (
        <details>
          <summary>
            The next {decimal(folded.length, 0)} {noun}
          </summary>
          {children(folded)}
        </details>
      )}
    </>
  );
}
