import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { shared } from '../database/shared.ts';
import type { Filters } from '../settings/filters.ts';

export type SilenceRow = {
  id: number;
  rules: string[] | null;
  filters: Filters;
  reason: string | null;
  started_at: Date;
  ends_at: Date;
};

export const activeSilences = (db: Database): Promise<SilenceRow[]> =>
  db.execute<SilenceRow>(
    sql`select id, rules, filters, reason, started_at, ends_at from gpuledger.silences where is_active order by id`,
  );

/** Returns the filters of each active silence that covers a rule, with GPUs as labels and other names in lower case. */
export const silencedFilters = shared<string, Filters[]>(async (db) => {
  const rows = await db.execute<{ rules: string[] | null; wanted: Filters }>(
    sql`select rules, wanted from gpuledger_private.active_silences()`,
  );
  return (rule) => rows.filter(({ rules }) => rules?.includes(rule) ?? true).map(({ wanted }) => wanted);
});
