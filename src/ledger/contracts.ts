/** Keeps the contracts of the settings in the ledger, where SQL and Grafana find them. */
import { and, type SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { ledger } from '../schema/ledger.ts';

/** Takes what `contractsJson` returns. With no list, or a `condition` that is false, the stored contracts stay. */
export async function storeContracts(db: Database, json: string | undefined, condition?: SQL): Promise<void> {
  if (json === undefined) return;
  const list = sql`${json}::text::jsonb`;
  await db
    .update(ledger)
    .set({ contracts: list })
    .where(and(sql`contracts <> ${list}`, condition));
}
