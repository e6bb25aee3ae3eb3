import { counted, duration } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { feedName } from '../../model/snapshot.ts';
import { CUT_NOTE } from '../../queries/clusters.ts';
import { isCut } from '../../questions/declared/gaps.ts';
import { filtersFor } from '../../settings/filters.ts';
import { Strips } from '../charts/strips.tsx';
import { type Band, Timeline } from '../charts/timeline.ts';
import { loadSources, loadSourcesJson, type Sources } from '../data/sources.ts';
import { Problems } from '../parts/attention.tsx';
import { Card, Empty, Legend, Section } from '../parts/boxes.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { Limited } from '../parts/limited.tsx';
import { QuestionTable } from '../parts/question-table.tsx';
import { useWindow } from '../view.ts';
import type { Page } from './page.ts';

type Feed = Sources['feeds'][number];

const FEEDS_AT_FIRST = 50;

function coverageBands(
  { coverage }: Feed,
  gaps: Sources['gaps']['rows'],
  window: { since: Date; until: Date },
): Band[] {
  const bands = [
    ...coverage.map(({ since, until }) => ({ from: +since, to: +until, tone: 'up', text: 'recording' })),
    ...gaps.map(({ started_at, ended_at }) => ({
      from: +started_at,
      to: +ended_at,
      tone: 'degraded',
      text: `a gap of ${duration(+ended_at - +started_at)}`,
    })),
  ];
  const timeline = Timeline.ofPixels(window);
  for (const band of bands.sort((a, b) => a.from - b.from)) timeline.add(band);
  return timeline.bands;
}

const describeSeveral = (tone: string, times: number) => (tone === 'up' ? 'recording at times' : `${times} gaps`);

const COVERAGE_TONES: [tone: string, text: string][] = [
  ['up', 'recording'],
  ['degraded', 'gap'],
  ['unknown', 'not in service'],
];

function Coverage({ feeds, gaps }: Sources) {
  const window = useWindow();
  const gapsByFeed = groupBy(gaps.rows, feedName);
  const stripOf = (feed: Feed) => ({
    name: feedName(feed),
    bands: coverageBands(feed, gapsByFeed.get(feedName(feed)) ?? [], window),
  });
  return (
    <Card id="coverage" title="Coverage" note={<Legend entries={COVERAGE_TONES} />}>
      <Limited
        name="feeds"
        rows={feeds}
        limit={FEEDS_AT_FIRST}
        which="stale or first"
        isOpen={({ status }) => status?.is_fresh === false}
      >
        {(shown) => (
          <Strips
            label="When each feed was recording"
            measure="Coverage"
            strips={shown.map(stripOf)}
            describeSeveral={describeSeveral}
          />
        )}
      </Limited>
    </Card>
  );
}

function Gaps({ gaps }: Sources) {
  const window = useWindow();
  if (gaps.total === 0) return <Empty>There was no gap in this window.</Empty>;
  return (
    <Card id="gaps" title={counted(gaps.total, 'gap')} note="In a gap, nothing is known of what the feed lists.">
      <QuestionTable
        of={gaps}
        which="open or latest"
        isOpen={(gap) => gap.is_open}
        notes={(shown) => [shown.some((gap) => isCut(gap, window)) && CUT_NOTE]}
      />
    </Card>
  );
}

/** People have links to the feeds under the name `collector`. */
export function FeedsSection(sources: Sources) {
  const { feeds, statuses, totals, errors } = sources;
  return (
    <Section id="collector" title="Feeds">
      {feeds.length === 0 && <Empty>Nothing was polled in this window.</Empty>}
      {statuses.total > 0 && (
        <Card id="feeds-now" title="Now">
          <QuestionTable of={statuses} limit={FEEDS_AT_FIRST} which="stale or first" isOpen={(row) => !row.is_fresh} />
        </Card>
      )}
      {feeds.length > 0 && <Coverage {...sources} />}
      {totals.total > 0 && (
        <Card id="polls" title="Polls in the window">
          <QuestionTable of={totals} noun="counts of polls" limit={FEEDS_AT_FIRST} />
        </Card>
      )}
      {errors.total > 0 && (
        <Card id="errors" title="Errors" note="The polls that were not ok, counted by their kind of error.">
          <QuestionTable of={errors} which="latest" />
        </Card>
      )}
      {feeds.length > 0 && <Gaps {...sources} />}
    </Section>
  );
}

export const sourcesPage: Page<Sources> = {
  path: 'sources',
  uses: { filters: filtersFor('sources'), hasWindow: true, hasMoney: false },
  load: loadSources,
  json: loadSourcesJson,
  title: () => 'Sources',
  draw: (sources) => (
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
  ),
};
