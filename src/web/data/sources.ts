import { groupBy } from '../../model/groups.ts';
import { feedName } from '../../model/snapshot.ts';
import { feedCoverage } from '../../queries/charts.ts';
import { workerStatus } from '../../queries/feeds.ts';
import { sourceTest } from '../../queries/names.ts';
import { gaps, isCut } from '../../questions/declared/gaps.ts';
import { pollErrors } from '../../questions/declared/poll-errors.ts';
import { polls } from '../../questions/declared/polls.ts';
import { status } from '../../questions/declared/status.ts';
import { joinNames } from '../../settings/fields.ts';
import type { PageScope } from '../address.ts';
import { loadListing } from './listing.ts';

/** `feeds` has each feed that is polled now or was in the window, the stale first. */
export async function loadSources(scope: PageScope) {
  const { db, filters } = scope;
  const isWanted = await sourceTest(db, filters);
  const statuses = await loadListing(scope, 'feeds', status, {
    flags: { sort: 'state', ...(filters.sources && { sources: joinNames(filters.sources) }) },
  });
  const totals = await loadListing(scope, 'polls', polls);
  const coverage = (await feedCoverage(scope)).filter(isWanted);
  const named = new Map([...statuses.rows, ...totals.rows, ...coverage].map((row) => [feedName(row), row]));
  const coverageByFeed = groupBy(coverage, feedName);

  const feeds = [...named].map(([name, { source, feed }]) => ({
    source,
    feed,
    status: statuses.rows.find((row) => feedName(row) === name) ?? null,
    polls: totals.rows.find((row) => feedName(row) === name) ?? null,
    coverage: (coverageByFeed.get(name) ?? []).map(({ since, until }) => ({ since, until })),
  }));
  return {
    feeds,
    statuses,
    totals,
    gaps: await loadListing(scope, 'gaps', gaps),
    errors: await loadListing(scope, 'errors', pollErrors),
    workers: await workerStatus(db),
  };
}

export type Sources = Awaited<ReturnType<typeof loadSources>>;

export async function loadSourcesJson(scope: PageScope) {
  const { feeds, gaps, errors, workers } = await loadSources(scope);
  const periods = gaps.rows.map((gap) => {
    const { source, feed, started_at, ended_at, is_open } = gap;
    return { source, feed, since: started_at, until: ended_at, is_open, is_cut: isCut(gap, scope.window) };
  });
  return { feeds, gaps: periods, errors, workers };
}
