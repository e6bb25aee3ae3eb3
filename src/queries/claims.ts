/** A month's claim under a contract. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { clusterRef } from '../model/cluster.ts';
import { firstOfEach, groupBy } from '../model/groups.ts';
import { DEMO_PREFIX } from '../model/snapshot.ts';
import type { Contract } from '../settings/contracts.ts';
import { creditsByUptime } from './contracts.ts';
import { interval, labelledFilters, type Row, select } from './select.ts';
import { someHours } from './spend.ts';
import { resolveWindow, type Window } from './window.ts';

export type ClaimRow = Row<'claim'>;
/** This is what a row of a claim has in common with the sums of a cluster's rows. */
type ClaimShare = Pick<ClaimRow, keyof ClaimRow & keyof Row<'claim_totals'>>;
export type ClaimOutage = Row<'claim_outages'>;

export const monthOf = (db: Database, contract: Contract, month: string): Promise<Window> =>
  resolveWindow(db, { month, timeZone: contract.time_zone }, ['clusters']);

/** Returns the part of a month in which a contract holds. If there is none, its end is not after its start. */
export function heldWindow(contract: Contract, month: Window): Window {
  const since = contract.since && contract.since > month.since ? contract.since : month.since;
  const until = contract.until && contract.until < month.until ? contract.until : month.until;
  return { ...month, since, until, endsNow: month.endsNow && until >= month.now };
}

/** Returns a contract's terms as the arguments of `claim` and `claim_outages`. */
export function claimArguments(contract: Contract, { since, until }: Window) {
  const { filters, price_per_gpu_hour, currency, committed_gpus, sla } = contract;
  const excluded = (sla?.exclude ?? []).map((window) => `[${window.since.toJSON()},${window.until.toJSON()})`);
  return {
    ...labelledFilters(filters),
    since,
    until,
    price_per_gpu_hour,
    in_currency: currency,
    per: sla?.per,
    credits: sla && JSON.stringify(creditsByUptime(sla)),
    min_outage: interval(sla?.min_outage ?? 0),
    excluded: `{${excluded.join()}}`,
    committed_gpus,
    contract_since: contract.since,
    contract_until: contract.until,
  };
}

export const claimRows = (db: Database, contract: Contract, window: Window): Promise<ClaimRow[]> =>
  select(db, 'claim', claimArguments(contract, window));

/** Returns the sums of one cluster's rows of a claim, or null if it has none. */
export async function claimShare(db: Database, contract: Contract, window: Window, only_cluster: string) {
  const [share = null] = await select(db, 'claim_totals', { ...claimArguments(contract, window), only_cluster });
  return share;
}

export const claimOutages = (db: Database, contract: Contract, window: Window): Promise<ClaimOutage[]> =>
  select(db, 'claim_outages', claimArguments(contract, window));

export interface Claim {
  contract: Contract;
  window: Window;
  rows: ClaimRow[];
  outages: ClaimOutage[];
}

/** Only the claim itself can tell whether a contract covers a cluster's replicas. This spares most of the rest. */
export async function mayCover(
  db: Database,
  { filters: { sources = [], clusters = [] } }: Contract,
  { source, cluster_id }: { source: string; cluster_id: string },
  { since, until }: Window,
): Promise<boolean> {
  const matches = await db.execute(sql`
    select where gpuledger.labels_match(
      ${JSON.stringify({ source, cluster_id })}::text::jsonb, ${since}, ${until},
      sources => ${sql.param(sources)}, clusters => ${sql.param(clusters)}
    )`);
  return matches.length > 0;
}

/** The sums of a claim's rows. A sum is null if any of its parts is. */
export function claimTotals(rows: ClaimRow[]) {
  const sum = (column: keyof ClaimRow & ('bill' | 'credit' | 'lost_value' | `${string}_hours`)) =>
    rows.some((row) => row[column] === null) ? null : rows.reduce((total, row) => total + Number(row[column]), 0);
  const bill = sum('bill');
  const healthy = sum('healthy_gpu_hours');
  const markets = new Map(
    rows.flatMap(({ gpu, market_price_per_gpu_hour: price }) => (gpu && price ? [[gpu, price]] : [])),
  );
  const leftOut = [...new Set(rows.flatMap((row) => row.unconverted_currencies ?? []))].join(' and ');
  return {
    bill,
    credit: sum('credit'),
    lostValue: sum('lost_value'),
    downHours: sum('down_hours'),
    rentedHours: sum('rented_hours'),
    unobservedHours: sum('unobserved_hours'),
    excludedHours: sum('excluded_hours'),
    shortHours: sum('short_hours'),
    missingHours: sum('missing_hours'),
    pricePerHealthyGpuHour: bill && healthy ? bill / healthy : null,
    marketPrices: [...markets].map(([gpu, price]) => ({ gpu, price })),
    marketCaveat: leftOut
      ? `The market's price leaves out offers in ${leftOut} on the days with no exchange rate.`
      : null,
    isFinal: rows.every((row) => row.is_final),
    isSimulated: rows.some((row) => row.source?.startsWith(DEMO_PREFIX)),
  };
}

export type ClaimTotals = ReturnType<typeof claimTotals>;

/** Whether a row has anything to tell. In a large cluster, most replicas have had no fault. */
export const hasLoss = (row: ClaimRow): boolean =>
  row.down_hours + row.excluded_hours + row.short_hours + row.missing_hours > 0;

/** Returns one row of each cluster. The figures about a whole cluster are the same on all its rows. */
export const claimedClusters = <Item extends ClaimShare>(rows: Item[]): Item[] =>
  firstOfEach(rows, (row) => row.recorded_as[0]);

/** Returns the function that names a claim's clusters. Clusters of one name are told apart by their source and id. */
export function clusterNamer(rows: ClaimShare[]): (row: ClaimShare | ClaimOutage) => string {
  const clusters = claimedClusters(rows);
  const namesakes = groupBy(clusters, (row) => row.cluster);
  const names = new Map<string, string>();
  for (const { cluster, recorded_as } of clusters) {
    const isAlone = namesakes.get(cluster)?.length === 1;
    for (const ref of recorded_as) names.set(ref, isAlone ? cluster : `${cluster} (${recorded_as[0]})`);
  }
  function refOf(row: ClaimShare | ClaimOutage): string | undefined {
    if ('recorded_as' in row) return row.recorded_as[0];
    const { source, cluster_id } = row;
    return source === null || cluster_id === null ? undefined : clusterRef({ source, cluster_id });
  }
  // Committed GPUs that are no one cluster's have no reference.
  return (row) => names.get(refOf(row) ?? '') ?? row.cluster;
}

/** Returns a row's `name`, with its cluster called as `clusterNamer` calls it. */
export const rowName = (row: ClaimRow, cluster: string): string =>
  row.replica_id ?? cluster + row.name.slice(row.cluster.length);

const hoursText = (hours: number) => `${someHours(hours)} hours`;

/** Says whatever could make a claim too small or too large, or not about what its reader takes it to be about. */
export function claimCaveats(rows: ClaimShare[]): string[] {
  const nameOf = clusterNamer(rows);
  const aboutClusters = claimedClusters(rows).flatMap((row) => {
    const cluster = nameOf(row);
    const lacks = [
      row.cluster_unobserved_hours > 0 && `${hoursText(row.cluster_unobserved_hours)} were not observed`,
      row.unrecorded_hours > 0 && `the record lacks ${hoursText(row.unrecorded_hours)} of the month`,
    ].filter(Boolean);
    const sources = row.recorded_as.map((ref) => ref.slice(0, ref.indexOf('/')));
    const caveats = [
      lacks.length > 0 && `For ${cluster}, ${lacks.join(', and ')}. Its bill and its down time are lower bounds.`,
      row.unattributed_hours > 0 &&
        `${cluster} lacked replicas for ${hoursText(row.unattributed_hours)} that follow no replica's leaving. That is not claimed, as the contract covers only some of its replicas.`,
      sources.length > 1 &&
        `${cluster} was recorded by ${sources.toSorted().join(' and ')}. It is taken for one cluster, and each hour counts once.`,
      row.shared_hours > 0 &&
        `${cluster} and ${row.shared_with.join(' and ')} had the same name and a replica of the same id for ${hoursText(row.shared_hours)}. Both are billed. If they are the same machines, give the contract only one of them.`,
    ];
    return caveats;
  });
  const shortfall = rows.reduce((total, row) => total + row.shortfall_gpu_hours, 0);
  const caveats = [
    ...aboutClusters,
    shortfall > 0 &&
      `${someHours(shortfall)} of the GPU-hours that are billed were committed but not listed. They are claimed as missing where that was observed.`,
    rows.some((row) => !row.reports_faults) &&
      'The provider has no word for a fault, so the uptime is an upper bound, and the credit a lower bound.',
  ];
  return caveats.flatMap((caveat) => caveat || []);
}
