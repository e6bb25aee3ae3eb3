/** What could make the answer to any question misleading: a stale feed, a dropout or a misspelt name. */
import { ago, counted, money } from '../model/format.ts';
import { type FeedKind, feedName } from '../model/snapshot.ts';
import type { Fields } from '../model/values.ts';
import { feedStatus, hasSnapshots } from '../queries/feeds.ts';
import { sourceTest, unknownCountries, unknownNames } from '../queries/names.ts';
import { staleOffersOfFreshSources } from '../queries/prices.ts';
import type { Asked, Question } from './question.ts';

/** Returns the question's own remarks and the shared ones. If the answer is empty, one of them says why. */
export async function remarksOn(question: Question, rows: Fields[], asked: Asked): Promise<string[]> {
  const { about } = question;
  const own = (await question.remarks?.(rows, asked)) ?? [];
  const causes = about ? await whyNothingMayMatch(about, asked) : [];
  const whyEmpty = rows.length === 0 && causes.length === 0 ? await question.whyEmpty(asked) : null;
  const stale = about ? await staleRemarks(about, rows, asked) : [];
  const { window } = asked;
  const period = 'since' in question.flags ? window : { ...window, since: window.until };
  const leftOut = await unknownCountries({ ...asked, window: period });
  return [...own, ...stale, ...causes, leftOut, whyEmpty].filter((remark) => remark !== null);
}

async function whyNothingMayMatch(kind: FeedKind, { db, filters }: Asked): Promise<string[]> {
  if (await hasSnapshots(db, kind)) return unknownNames(db, [kind], filters);
  return [
    `No ${kind} have been recorded yet. Start "gpuledger run" with a source of them, import some, or add --demo.`,
  ];
}

async function staleRemarks(kind: FeedKind, rows: Fields[], asked: Asked): Promise<string[]> {
  const remarks: string[] = [];
  const stale = (await feedStatus(asked.db)).filter((status) => !status.is_fresh);
  const effect = kind === 'offers' ? 'its offers are missing from these figures' : 'what it lists is unknown now';
  const isWanted = await sourceTest(asked.db, asked.filters);
  for (const { source, feed, last_success_at, ...status } of stale) {
    if (status.kind !== kind || !isWanted({ source })) continue;
    const last = last_success_at ? `its last snapshot was ${ago(last_success_at)}` : 'it has no snapshot yet';
    remarks.push(`${feedName({ source, feed })} is stale: ${last}, so ${effect}. See "gpuledger status".`);
  }

  const dropouts = kind === 'offers' ? await staleOffersOfFreshSources(asked) : [];
  for (const { source, provider, offers, price, currency } of dropouts) {
    const last = price === null ? '' : ` The last price was ${money(price, currency)} per GPU-hour.`;
    const lost = `${counted(offers, 'offer')} of ${provider}`;
    remarks.push(`${source} has dropped or cannot read ${lost}, so those are missing now.${last}`);
  }

  const missing = new Set(rows.flatMap((row) => row.missing_sources ?? []));
  for (const { source } of stale) missing.delete(source);
  if (missing.size > 0)
    remarks.push(`At the end of the window, these sources were stale and are missing: ${[...missing].join(', ')}.`);
  return remarks;
}
