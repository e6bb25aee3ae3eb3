import { formatDuration, SECOND_MS } from '../../model/duration.ts';
import { clockTime, decimal, duration } from '../../model/format.ts';
import { type AlertRow, latestAlerts } from '../../queries/alerts.ts';
import { feedPeriods, pollTotals, type Question } from '../../queries/charts.ts';
import { feedStatus } from '../../queries/feeds.ts';
import type { Band, BandChart } from '../chart.ts';
import { type Html, html } from '../html.ts';
import { badge, card, chart, empty, legend, overTime, table } from '../parts.ts';

const MAX_ALERTS = 20;

type Named = { source: string; feed: string };
const nameOf = ({ source, feed }: Named) => `${source}/${feed}`;

export async function feedsSection(question: Question): Promise<Html> {
  const { db, window, filters } = question;
  const [totals, statuses] = [await pollTotals(question), await feedStatus(db)];
  const [covered, gaps] = [await feedPeriods(question, 'feed_coverage'), await feedPeriods(question, 'feed_gaps')];
  const names = new Set(
    [...totals, ...covered, ...gaps].filter(({ source }) => filters.sources?.includes(source) ?? true).map(nameOf),
  );
  if (names.size === 0) return empty('Nothing was polled in this window.');

  const feeds = [...names].map((name) => {
    const isOwn = (row: Named) => nameOf(row) === name;
    return {
      name,
      total: totals.find(isOwn),
      covered: covered.filter(isOwn),
      gaps: gaps.filter(isOwn),
      status: statuses.find(isOwn),
    };
  });
  const coverage: BandChart = {
    kind: 'bands',
    ...overTime(window),
    rows: feeds.map(({ name, covered, gaps }) => ({
      name,
      bands: [
        ...covered.map(({ since, until }): Band => [+since, +until, 'up', 'recording']),
        ...gaps.map(({ since, until }): Band => [+since, +until, 'degraded', `a gap of ${duration(+until - +since)}`]),
      ],
    })),
  };
  const alerts = await latestAlerts(db, window, MAX_ALERTS);

  return html`
    ${card('Coverage', legend(['up', 'recording'], ['degraded', 'gap: left out of every figure above']), [
      chart(coverage, 'When each feed was recording'),
      table(feeds, [
        ['Feed', ({ name }) => name],
        [
          'Now',
          ({ status }) =>
            status
              ? badge(status.is_fresh ? 'up' : 'down', status.is_fresh ? 'fresh' : 'stale')
              : badge('plain', 'not polled'),
        ],
        ['Polls', ({ total }) => decimal(total?.polls ?? 0, 0), 'number'],
        ['Failed', ({ total }) => total?.failed, 'number'],
        ['Rejected items', ({ total }) => total?.rejected, 'number'],
        [
          'Median poll',
          ({ total }) => (total?.median_seconds ? formatDuration(total.median_seconds * SECOND_MS) : null),
          'number',
        ],
        ['Gaps', ({ gaps }) => gaps.length, 'number'],
        [
          'Time in gaps',
          ({ gaps }) => duration(gaps.reduce((sum, { since, until }) => sum + (+until - +since), 0)),
          'number',
        ],
        ['Last error', ({ status }) => status?.last_error, 'prose'],
      ]),
    ])}
    ${
      alerts.length > 0 &&
      card(
        'Latest alerts',
        null,
        alerts.map((alert) => alertItem(alert, window.timeZone)),
      )
    }`;
}

function alertItem({ rule, text, fired_at, ended_at }: AlertRow, timeZone: string): Html {
  const outcome = ended_at ? badge('plain', `lasted ${duration(+ended_at - +fired_at)}`) : badge('down', 'firing');
  return html`<p class="item"><span class="note">${clockTime(fired_at, timeZone)} · ${rule}</span> ${outcome}<br>${text}</p>`;
}
