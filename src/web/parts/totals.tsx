/** The first things on the overview: the fleet's totals, and what a new ledger is doing. */

import type { Child } from 'hono/jsx';
import { DateTime } from 'luxon';
import { ago, counted, decimal, duration, percent } from '../../model/format.ts';
import { feedName } from '../../model/snapshot.ts';
import type { SpendRow } from '../../queries/spend.ts';
import { ShorterWindow, useIsTooNew } from '../charts/chart.tsx';
import { NEW_FOR_MS, type Overview } from '../data/overview.ts';
import { type Changes, useClock, useView } from '../view.ts';
import { Card } from './boxes.tsx';
import { PageLink } from './links.tsx';
import { useSpendFigures } from './spend.tsx';

type Totals = NonNullable<Overview['totals']>;
type Beginning = NonNullable<Overview['beginning']>;

interface TileProps {
  name: string;
  figure: Child;
  note: Child;
  to: string;
  set: Changes;
}

const Tile = ({ name, figure, note, to, set }: TileProps) => (
  <PageLink to={to} set={set}>
    <span>{name}</span> <b>{figure}</b> <span>{note}</span>
  </PageLink>
);

/** The totals are of everything, so their links drop the filters. */
const useNoFilters = (): Changes =>
  Object.fromEntries(Object.keys(useView().frame.filters).map((name) => [name, null]));

function GpusUp({ up, listed, is_whole, shared_with }: Totals['gpus']) {
  const mayCountTwice = shared_with.length > 0;
  const figure = up === null ? 'unknown' : `${is_whole || mayCountTwice ? '' : '≥ '}${decimal(up, 0)}`;
  const notes = [
    up === null ? 'no count of GPUs is known now' : `of ${decimal(listed, 0)} listed`,
    up !== null && !is_whole && 'some are not known',
    up !== null && mayCountTwice && `nodes that ${shared_with.join(' and ')} share may count twice`,
  ];
  return (
    <Tile name="GPUs up" figure={figure} note={notes.filter(Boolean).join('; ')} to="clusters" set={useNoFilters()} />
  );
}

function Money({ month, total }: { month: Totals['month']; total: SpendRow }) {
  const { now, window } = useView().frame;
  const figure = useSpendFigures(total);
  const [start, end] = [month.since, month.until].map((time) =>
    DateTime.fromJSDate(time, { zone: window.time_zone }).setLocale('en'),
  );
  const when = month.until > now ? 'this month' : `in ${start?.toFormat('LLLL yyyy')}`;
  const link = {
    to: 'spend',
    set: { ...useNoFilters(), since: start?.toISODate() ?? null, until: end?.toISODate() ?? null },
  };
  const { lost_gpu_hours = null, outages = 0, unknown_hours = 0, reports_faults } = month.reliability ?? {};
  const isLowerBound = unknown_hours > 0 || !reports_faults;
  const lostHours =
    lost_gpu_hours === null ? null : `${isLowerBound ? '≥ ' : ''}${decimal(lost_gpu_hours, 1)} GPU-hours`;
  const hasPrice = total.down_cost !== null;
  const gpuHours = total.gpu_hours === null ? '' : `for ${figure('hours')} GPU-hours`;
  const lostNote = [hasPrice && lostHours, month.reliability && counted(outages, 'outage')].filter(Boolean).join(', ');
  return (
    <>
      <Tile
        name={`Spend ${when}`}
        figure={figure('cost')}
        note={total.cost === null ? 'a contract can give it a price' : gpuHours}
        {...link}
      />
      <Tile
        name="Lost to down time"
        figure={hasPrice ? figure('down') : (lostHours ?? 'not known')}
        note={lostNote}
        {...link}
      />
      <Tile
        name="Lost to idling"
        figure={figure('idle')}
        note={total.used_gpu_hours === null ? 'no source tells of use' : 'up, but not used'}
        {...link}
      />
    </>
  );
}

export const FleetTotals = ({ gpus, month }: Totals) => (
  <nav id="totals" class="totals" aria-label="Totals">
    <GpusUp {...gpus} />
    {month.spend && <Money month={month} total={month.spend} />}
  </nav>
);

const WHAT_IS_READ: Record<string, string> = { offers: 'prices', clusters: 'clusters', rates: 'exchange rates' };

function describeFeed(feed: Beginning['feeds'][number], now: Date): string {
  const { last_success_at, next_poll_at, past_share_read } = feed;
  const parts = [
    last_success_at ? `last read ${ago(last_success_at, now)}` : 'not read yet',
    next_poll_at && next_poll_at > now && `next in ${duration(+next_poll_at - +now)}`,
    past_share_read !== null && `${percent(past_share_read)} of its past has been read`,
  ];
  return `${WHAT_IS_READ[feed.kind]}, ${parts.filter(Boolean).join(', ')}`;
}

export function NewLedger({ feeds }: Beginning) {
  const { now, recorded_since } = useView().frame;
  const clock = useClock();
  const usualAt = recorded_since && new Date(+recorded_since + NEW_FOR_MS);
  const hasOffers = feeds.some(({ kind }) => kind === 'offers');
  const isPastRead = (feed: Beginning['feeds'][number]) => feed.past_share_read !== null;
  const isNew = !usualAt || usualAt > now;
  const sentences = [
    recorded_since
      ? isNew && `Recording began ${ago(recorded_since, now)}, and charts appear as the history grows.`
      : 'No poll has succeeded yet. Prices and clusters appear here after the first that does.',
    hasOffers && usualAt && isNew && `Usual prices take three days of it, and so come at ${clock(usualAt)}.`,
    feeds.some(isPastRead) && "A source's past appears when all of it has been read.",
  ];
  return (
    <Card id="beginning" title="What is being read" note={sentences.filter(Boolean).join(' ')}>
      <ul class="feeds">
        {(isNew ? feeds : feeds.filter(isPastRead)).map((feed) => (
          <li>
            <b>{feedName(feed)}</b>: {describeFeed(feed, now)}
          </li>
        ))}
      </ul>
      {useIsTooNew() && <ShorterWindow />}
    </Card>
  );
}
