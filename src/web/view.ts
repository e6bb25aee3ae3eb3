/** What every component may know of the page that it is on. */
import { hash } from 'node:crypto';
import { createContext, useContext } from 'hono/jsx';
import { clockTime } from '../model/format.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { clusterName, type OfCluster } from '../queries/clusters.ts';
import { endingText } from '../queries/prices.ts';
import type { Window } from '../queries/window.ts';
import { FILTERS, type Filter } from '../settings/filters.ts';
import type { Address, Choices } from './address.ts';
import type { Frame } from './data/frame.ts';

/** What a page has a use for. Its controls offer nothing else. */
export interface Uses {
  /** The one kind of history that it shows, if so. Its default window then ends with that history. */
  kind?: FeedKind;
  filters: Filter[];
  hasWindow: boolean;
  hasMoney: boolean;
}

/** Where a live page is. The saved report has no place, and so no links and no controls. */
export interface Place extends Omit<Address, 'scope'> {
  /** The page's own path, with no slash in front. */
  path: string;
  uses: Uses;
  choices: Choices;
  /** The names that each filter can match, and the currencies. */
  names: Map<string, string[]>;
}

export interface View {
  frame: Frame;
  place: Place | null;
}

export const ViewContext = createContext<View | null>(null);

export function useView(): View {
  const view = useContext(ViewContext);
  if (!view) throw new Error('a part of a page was drawn outside of a page');
  return view;
}

/** Gives a time on the reader's clock. */
export const useClock = () => {
  const { time_zone } = useView().frame.window;
  return (time: Date | null) => clockTime(time, time_zone);
};

export function useWindow(): Window {
  const { window, now } = useView().frame;
  return { since: window.since, until: window.until, timeZone: window.time_zone, endsNow: window.ends_now, now };
}

export function useClusterName() {
  const { namesakes } = useView().frame;
  return (row: OfCluster) => clusterName(row, namesakes);
}

/** Gives an element the same id in every refresh. The script then moves it with its subject, with the focus and any open fold. */
export const idOf = (kind: string, ...subject: unknown[]): string =>
  `${kind}-${hash('sha1', JSON.stringify(subject), 'base64url').slice(0, 10)}`;

export const useEnding = (): string => endingText(useWindow());

/** A null takes its name out of the query. */
export type Changes = Record<string, string | null>;

/** The parameters that links carry from one page to the next. */
const CARRIED = ['since', 'until', 'time_zone', 'currency', ...FILTERS.map(({ name }) => name)];

/** Addresses are relative, so that a proxy may serve the pages under a prefix. */
export const rootOf = (path: string): string => '../'.repeat(path.split('/').length - 1) || './';

/** `target` is a path, and may have a query of its own. */
export function addressOf({ path, query }: Place, target: string, changes: Changes = {}): string {
  const [to = '', own] = target.split('?');
  const kept = Object.entries(query).filter(([name]) => to === path || CARRIED.includes(name));
  const pairs = Object.entries({ ...Object.fromEntries([...kept, ...new URLSearchParams(own)]), ...changes });
  const text = new URLSearchParams(pairs.filter((pair): pair is [string, string] => pair[1] !== null)).toString();
  return rootOf(path) + to + (text && `?${text}`);
}
