/** Some sources license their prices on the condition that they are credited wherever those are shown or saved. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { type Arguments, SIGNATURES } from '../schema/signatures.generated.ts';
import { select } from './select.ts';

/** Returns the credits of the prices that can be in an answer with this window and these filters. */
export async function creditsOf(db: Database, asked: Arguments['data_credits']): Promise<string[]> {
  const rows = await select(db, 'data_credits', asked);
  return [...new Set(rows.map((row) => row.credit))];
}

const OFFER_PRICE = /^(price_per_gpu_hour|\w+_price|\w+_price_per_gpu_hour)$/;
const WITH_PRICES = Object.entries(SIGNATURES)
  .filter(
    ([name, { columns }]) =>
      !['claim', 'contracts'].includes(name) && columns.some((column) => OFFER_PRICE.test(column)),
  )
  .map(([name]) => name);

/** What a user's own query selects is not known, so it gets every credit if it names a view or function that has prices. */
export async function creditsOfQuery(db: Database, query: string): Promise<string[]> {
  const words = query.toLowerCase().split(/\W+/);
  if (!WITH_PRICES.some((name) => words.includes(name))) return [];
  return creditsOf(db, { since: sql`'-infinity'`, until: sql`now()` });
}
