/** What every page needs, whatever it is about. */
import { min } from 'd3-array';
import { DEMO_PREFIX } from '../../model/snapshot.ts';
import { feedStatus, heldFeeds } from '../../queries/feeds.ts';
import { unknownCountries, unknownNames } from '../../queries/names.ts';
import { findProblems } from '../../queries/problems.ts';
import type { Scope } from '../../queries/select.ts';

export async function loadFrame(scope: Scope) {
  const { db, window, filters, currency, namesakes = [] } = scope;
  const held = await heldFeeds(db);
  const findings = await findProblems(db, await feedStatus(db));
  const holds = (kind: string) => held.some((feed) => feed.kind === kind && feed.last_snapshot_at !== null);
  return {
    now: window.now,
    window: { since: window.since, until: window.until, time_zone: window.timeZone, ends_now: window.endsNow },
    filters,
    currency,
    is_simulated: held.some(({ source }) => source.startsWith(DEMO_PREFIX)),
    is_polling: held.some(({ in_service }) => in_service),
    has_offers: holds('offers'),
    has_clusters: holds('clusters'),
    recorded_since: min(held, (feed) => (feed.kind === 'rates' ? null : feed.first_snapshot_at)) ?? null,
    problems: findings.map(({ text, isFailure, feed = null, cause = text }) => ({
      feed,
      cause,
      is_failure: isFailure,
    })),
    namesakes,
    unknown_names: await unknownNames(db, ['offers', 'clusters'], filters),
    unknown_countries: await unknownCountries(scope),
  };
}

export type Frame = Awaited<ReturnType<typeof loadFrame>>;
