import type { Database } from '../database/connect.ts';
import { ago, counted, money } from '../model/format.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { feedStatus, hasSnapshots } from '../queries/feeds.ts';
import { unknownNames } from '../queries/names.ts';
import { staleOffersOfFreshSources } from '../queries/prices.ts';
import type { Filters } from '../settings/filters.ts';
import { say } from './output/terminal.ts';

/** Says what could make an answer misleading: a stale feed or a misspelt name. If it is empty, says why. */
export async function remarkOn(
  db: Database,
  kind: FeedKind,
  filters: Filters,
  rows: readonly (object & { missing_sources?: string[] | null })[],
  whyElseEmpty: string,
): Promise<void> {
  const statuses = await feedStatus(db);
  for (const { source, feed, last_success_at, ...status } of statuses) {
    if (status.kind !== kind || status.is_fresh || (filters.sources && !filters.sources.includes(source))) continue;
    const last = last_success_at ? `its last snapshot was ${ago(last_success_at)}` : 'it has no snapshot yet';
    say(
      `${source}/${feed} is stale: ${last}, so ${kind === 'offers' ? 'its offers are missing from these figures' : 'what it lists is unknown now'}. See "gpuledger status".`,
    );
  }
  for (const { source, provider, offers, price, currency } of kind === 'offers'
    ? await staleOffersOfFreshSources(db, filters)
    : []) {
    const last = price === null ? '' : ` The last price was ${money(price, currency)} per GPU-hour.`;
    say(
      `${source} has dropped or cannot read ${counted(offers, 'offer')} of ${provider}, so those are missing now.${last}`,
    );
  }
  const isSaid = (name: string) => statuses.some(({ source, is_fresh }) => source === name && !is_fresh);
  const missing = [...new Set(rows.flatMap((row) => row.missing_sources ?? []))].filter((name) => !isSaid(name));
  if (missing.length > 0)
    say(`At the end of the window, these sources were stale and are missing: ${missing.join(', ')}.`);
  if (!(await hasSnapshots(db, kind))) {
    say(`No ${kind} have been recorded yet. Start "gpuledger run" with a source of them, import some, or add --demo.`);
    return;
  }
  const mistakes = await unknownNames(db, [kind], filters);
  for (const mistake of mistakes) say(mistake);
  if (rows.length === 0 && mistakes.length === 0) say(whyElseEmpty);
}
