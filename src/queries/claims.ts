/** A month's claim under a contract. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { decimal } from '../model/format.ts';
import { groupBy } from '../model/groups.ts';
import { DEMO_PREFIX } from '../model/simulated.ts';
import type { Contract } from '../settings/contracts.ts';
import { filterArguments } from './filters.ts';
import type { Window } from './window.ts';

/** Money is null where a replica's number of GPUs is not known, and a credit also where there is no SLA. */
export type ClaimRow = {
  name: string;
  currency: string;
  bill: number | null;
  down_hours: number;
  uptime_ratio: number | null;
  credit_percent: number | null;
  credit: number | null;
  lost_value: number | null;
  price_per_healthy_gpu_hour: number | null;
  market_price_per_gpu_hour: number | null;
  source: string;
  cluster: string;
  replica_id: string | null;
  gpu: string | null;
  rented_hours: number;
  unobserved_hours: number;
  excluded_hours: number;
  short_hours: number;
  missing_hours: number;
  healthy_gpu_hours: number | null;
  is_final: boolean;
  unrecorded_hours: number;
  unattributed_hours: number;
};

export type ClaimOutage = {
  cluster: string;
  /** This is null for a run of missing time. */
  replica_id: string | null;
  node_id: string | null;
  node_hostname: string | null;
  region: string | null;
  started_at: Date;
  ended_at: Date | null;
  status_reason: string | null;
  down_hours: number;
  excluded_hours: number;
  short_hours: number;
  /** The hours of the outage in which the replica was starting, in maintenance or not observed. */
  other_hours: number;
};

function slaArguments({ sla, filters }: Contract) {
  const windows = (sla?.exclude ?? []).map(({ since, until }) => `[${since.toJSON()},${until.toJSON()})`);
  return sql`min_outage => ${`${sla?.min_outage ?? 0} milliseconds`}, excluded => ${`{${windows.join()}}`}::text::tstzmultirange
    ${filterArguments('clusters', filters)}`;
}

export function claimRows(db: Database, contract: Contract, { since, until }: Window): Promise<ClaimRow[]> {
  const { price_per_gpu_hour, currency, sla } = contract;
  const credits = sla
    ? JSON.stringify(Object.fromEntries(sla.credits.map(({ below, percent }) => [below, percent])))
    : null;
  return db.execute<ClaimRow>(sql`
    select * from gpuledger.claim(
      ${since}, ${until}, ${price_per_gpu_hour}, ${currency}, ${sla?.per ?? 'replica'}, ${credits}::text::jsonb, ${slaArguments(contract)})`);
}

export const claimOutages = (db: Database, contract: Contract, { since, until }: Window): Promise<ClaimOutage[]> =>
  db.execute<ClaimOutage>(sql`select * from gpuledger.claim_outages(${since}, ${until}, ${slaArguments(contract)})`);

type Summed =
  | 'bill'
  | 'credit'
  | 'lost_value'
  | 'healthy_gpu_hours'
  | `${'down' | 'rented' | 'unobserved' | 'excluded' | 'short' | 'missing'}_hours`;

/** The sums of a claim's rows. A sum is null if any of its parts is. */
export function claimTotals(rows: ClaimRow[]) {
  const sum = (column: Summed) =>
    rows.some((row) => row[column] === null) ? null : rows.reduce((total, row) => total + Number(row[column]), 0);
  const [bill, healthy] = [sum('bill'), sum('healthy_gpu_hours')];
  const markets = new Map(
    rows.flatMap(({ gpu, market_price_per_gpu_hour: price }) => (gpu && price ? [[gpu, price]] : [])),
  );
  return {
    ...{ bill, credit: sum('credit'), lostValue: sum('lost_value') },
    ...{ downHours: sum('down_hours'), rentedHours: sum('rented_hours'), unobservedHours: sum('unobserved_hours') },
    ...{ excludedHours: sum('excluded_hours'), shortHours: sum('short_hours'), missingHours: sum('missing_hours') },
    pricePerHealthyGpuHour: bill && healthy ? bill / healthy : null,
    marketPrices: [...markets].map(([gpu, price]) => ({ gpu, price })),
    isFinal: rows.every((row) => row.is_final),
    isSimulated: rows.some((row) => row.source.startsWith(DEMO_PREFIX)),
  };
}

export type ClaimTotals = ReturnType<typeof claimTotals>;

/** Whether a row has anything to tell. In a large cluster, most replicas have had no fault. */
export const hasLoss = (row: ClaimRow): boolean =>
  row.down_hours + row.excluded_hours + row.short_hours + row.missing_hours > 0;

/** Says whatever could make a claim too small, or not about what its reader takes it to be about. */
export function claimCaveats(rows: ClaimRow[]): string[] {
  return [...groupBy(rows, (row) => row.cluster)].flatMap(([cluster, own]) => {
    const { unrecorded_hours: unrecorded = 0, unattributed_hours: unattributed = 0 } = own[0] ?? {};
    const sources = new Set(own.flatMap((row) => row.source.split(', ')));
    const caveats = [
      unrecorded > 0 &&
        `The record of ${cluster} lacks ${decimal(unrecorded, 2)} hours at the start or end of the month. They are in neither the charges nor the down time.`,
      unattributed > 0 &&
        `Replicas of ${cluster} were missing for ${decimal(unattributed, 2)} hours. That is not claimed, as the contract covers only some of its replicas.`,
      sources.size > 1 &&
        `${cluster} was recorded by ${[...sources].join(' and ')}. It is taken for one cluster, and each hour counts once.`,
    ];
    return caveats.flatMap((caveat) => caveat || []);
  });
}
