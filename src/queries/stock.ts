import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { standardZone } from '../model/time-zone.ts';
import type { Filters } from '../settings/filters.ts';
import { filterArguments } from './filters.ts';
import type { Window } from './window.ts';

export type StockRow = {
  gpu: string;
  market: string;
  in_stock: boolean | null;
  offers: number | null;
  last_seen_at: Date | null;
  in_stock_ratio: number | null;
  sell_outs: number;
  median_window_hours: number | null;
  best_hours_start: number | null;
  best_hours_ratio: number | null;
  observed_hours: number;
  missing_sources: string[];
};

export function stock(db: Database, { since, until, timeZone }: Window, filters: Filters): Promise<StockRow[]> {
  return db.execute<StockRow>(sql`
    select * from gpuledger.stock_summary(${since}, ${until}, ${standardZone(timeZone)} ${filterArguments('offers', filters)})`);
}
