import { formatDuration, SECOND_MS } from '../../model/duration.ts';
import { counted, decimal, duration } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { lastSnapshotText } from '../../queries/feeds.ts';
import { Strips } from '../charts/strips.tsx';
import { type Band, Timeline } from '../charts/timeline.ts';
import type { Sources } from '../data/sources.ts';
import { Problems, Toolbar } from '../parts/attention.tsx';
import { Badge, Card, Empty, Legend, Section } from '../parts/boxes.tsx';
import { Limited } from '../parts/limited.tsx';
import { Table } from '../parts/table.tsx';
import { useClock, useView } from '../view.ts';

type Feed = Sources['feeds'][number];
type Period = { since: Date; until: Date };

const nameOf = ({ source, feed }: { source: string; feed: string }) => `${source}/${feed}`;
const lengthOf = ({ since, until }: Period) => duration(+until - +since);
const isStale = ({ status }: Feed) => status?.is_fresh === false;

function freshness(feed: Feed) {
  if (!feed.status) return <Badge tone="plain">not polled</Badge>;
  return isStale(feed) ? <Badge tone="down">stale</Badge> : <Badge tone="up">fresh</Badge>;
}

function coverageBands({ coverage }: Feed, gaps: Period[], window: Period): Band[] {
  const bands = [
    ...coverage.map(({ since, until }) => ({ from: +since, to: +until, tone: 'up', text: 'recording' })),
    ...gaps.map((gap) => ({ from: +gap.since, to: +gap.until, tone: 'degraded', text: `a gap of ${lengthOf(gap)}` })),
  ];
  const timeline = Timeline.ofPixels(window);
  for (const band of bands.sort((a, b) => a.from - b.from)) timeline.add(band);
  return timeline.bands;
}

const describeSeveral = (tone: string, times: number) => (tone === 'up' ? 'recording at times' : `${times} gaps`);

function Feeds({ feeds, gaps }: Sources) {
  const { now, window } = useView().frame;
  const gapsByFeed = groupBy(gaps, nameOf);
  const stripOf = (feed: Feed) => ({
    name: nameOf(feed),
    bands: coverageBands(feed, gapsByFeed.get(nameOf(feed)) ?? [], window),
  });
  const lastSnapshot = ({ status }: Feed) => status && lastSnapshotText(status, now);
  return (
    <Limited name="feeds" rows={feeds} limit={50} which="stale or first" isOpen={isStale}>
      {(shown) => (
        <>
          <Card>
            <Table
              rows={shown}
              columns={[
                { header: 'Feed', cell: nameOf },
                { header: 'Now', cell: freshness },
                { header: 'Last snapshot', cell: lastSnapshot, isNumber: true },
                { header: 'Polls', cell: ({ polls }) => decimal(polls?.polls ?? 0, 0), isNumber: true },
                { header: 'Failed', cell: ({ polls }) => decimal(polls?.failed ?? 0, 0), isNumber: true },
                { header: 'Rejected items', cell: ({ polls }) => decimal(polls?.rejected || null, 0), isNumber: true },
                {
                  header: 'Median poll',
                  cell: ({ polls }) =>
                    polls?.median_seconds ? formatDuration(polls.median_seconds * SECOND_MS) : null,
                  isNumber: true,
                },
                { header: 'Last error', cell: ({ status }) => status?.last_error, isProse: true },
              ]}
            />
          </Card>
          <Card
            title="Coverage"
            note={
              <Legend
                entries={[
                  ['up', 'recording'],
                  ['degraded', 'gap'],
                  ['unknown', 'not in service'],
                ]}
              />
            }
          >
            <Strips
              label="When each feed was recording"
              measure="Coverage"
              strips={shown.map(stripOf)}
              describeSeveral={describeSeveral}
            />
          </Card>
        </>
      )}
    </Limited>
  );
}

function Gaps({ gaps }: Sources) {
  const clock = useClock();
  if (gaps.length === 0) return <Empty>There was no gap in this window.</Empty>;
  return (
    <Card title={counted(gaps.length, 'gap')} note="In a gap, nothing is known of what the feed lists.">
      <Limited name="gaps" rows={gaps} limit={25} which="open or latest" isOpen={(gap) => gap.is_open}>
        {(shown) => (
          <>
            <Table
              rows={shown}
              columns={[
                { header: 'Feed', cell: nameOf },
                { header: 'From', cell: (gap) => clock(gap.since), isNumber: true },
                {
                  header: 'To',
                  cell: (gap) => (gap.is_open ? <Badge tone="down">still open</Badge> : clock(gap.until)),
                  isNumber: true,
                },
                { header: 'Length', cell: (gap) => lengthOf(gap) + (gap.is_cut ? ' *' : ''), isNumber: true },
              ]}
            />
            {shown.some((gap) => gap.is_cut) && (
              <p class="note">* It crosses an edge of the window, and is cut there.</p>
            )}
          </>
        )}
      </Limited>
    </Card>
  );
}

function Errors({ errors }: Sources) {
  const clock = useClock();
  if (errors.length === 0) return null;
  return (
    <Card title="Errors" note="The polls that were not ok, counted by their kind of error.">
      <Limited name="errors" rows={errors} limit={25} which="latest">
        {(shown) => (
          <Table
            rows={shown}
            columns={[
              { header: 'Feed', cell: nameOf },
              { header: 'Kind', cell: (row) => row.error_kind },
              { header: 'Polls', cell: (row) => decimal(row.polls, 0), isNumber: true },
              { header: 'Last', cell: (row) => clock(row.last_at), isNumber: true },
              { header: 'The last error', cell: (row) => row.last_error, isProse: true },
            ]}
          />
        )}
      </Limited>
    </Card>
  );
}

/** People have links to the feeds under the name `collector`. */
export const FeedsSection = (sources: Sources) => (
  <Section id="collector" title="Feeds">
    {sources.feeds.length === 0 ? (
      <Empty>Nothing was polled in this window.</Empty>
    ) : (
      <>
        <Feeds {...sources} />
        <Errors {...sources} />
        <Gaps {...sources} />
      </>
    )}
  </Section>
);

export const SourcesPage = (sources: Sources) => (
  <>
    <Problems withRemarks />
    <h1>Sources</h1>
    <p class="note">
      {sources.workers.length === 0
        ? 'No worker is running.'
        : `Polled by ${counted(sources.workers.length, 'worker')}, on ${[...new Set(sources.workers.map(({ host }) => host))].join(', ')}.`}
    </p>
    <Toolbar />
    <FeedsSection {...sources} />
  </>
);
