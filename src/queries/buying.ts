/** The buyer's questions: what a job will cost, and how the providers compare. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { DAY_MS } from '../model/duration.ts';
import { money } from '../model/format.ts';
import { firstOfEach } from '../model/groups.ts';
import type { Filters } from '../settings/filters.ts';
import { filterArguments } from './filters.ts';
import type { Present } from './prices.ts';
import type { Window } from './window.ts';

export const LONGEST_JOB_MS = 3650 * DAY_MS;

export interface Job {
  gpus: number;
  durationMs: number;
  currency: string;
}

export type JobCost = {
  rank: number;
  total_cost: number;
  ranked_currency: string | null;
  gpu: string;
  market: string;
  provider: string | null;
  source: string;
  machines: number;
  gpu_count: number;
  paid_hours: number;
  own_total_cost: number;
  price_per_gpu_hour: number;
  extras_per_hour: number | null;
  currency: string | null;
  prepaid_hours: number | null;
  /** This is null where each machine has an interconnect, but nothing says that separate rentals share it. */
  is_interconnected: boolean | null;
  is_list_price: boolean;
  is_stock_confirmed: boolean;
  in_stock_ratio: number | null;
  region: string | null;
  data_center: string | null;
  country: string | null;
};

export const jobCosts = (db: Database, { gpus, durationMs, currency }: Job, filters: Filters): Promise<JobCost[]> =>
  db.execute<JobCost>(sql`
    select * from gpuledger.job_costs(
      ${gpus}, ${`${durationMs / 1000} seconds`} ${filterArguments('offers', filters)}, in_currency => ${currency})`);

/** A provider often has one price in several sizes and places. Only its best is kept, so as not to crowd out the others. */
export const bestWays = (ways: JobCost[]): JobCost[] =>
  firstOfEach(ways, (way) => [way.gpu, way.market, way.provider, way.source, way.is_interconnected].join());

export const totalText = (total: number, currency: string | null) => money(total, currency ?? '?', total < 100 ? 2 : 0);

export const linkText = ({ is_interconnected }: JobCost) =>
  is_interconnected === null ? 'ask' : is_interconnected ? 'yes' : 'no';

export type ProviderRow = Present & {
  gpu: string;
  ranked_currency: string;
  rank: number | null;
  provider: string | null;
  source: string | null;
  ranked_price: number | null;
  gpu_count: number | null;
  prepaid_hours: number | null;
  usual_price: number | null;
  in_stock_ratio: number | null;
  in_stock_hours: number;
  observed_hours: number;
  median_price: number | null;
  provider_count: number;
  median_change_percent: number | null;
  median_since: Date | null;
  cheaper_than_quote: number | null;
  quote_percent_above_median: number | null;
};

export function providerSummary(
  db: Database,
  { since, until }: Window,
  filters: Filters,
  currency: string,
  quote?: number,
) {
  return db.execute<ProviderRow>(sql`
    select * from gpuledger.provider_summary(
      ${since}, ${until} ${filterArguments('offers', filters)}, in_currency => ${currency}, quote => ${quote ?? null})
    where in_stock_hours > 0 or rank is not null`);
}
