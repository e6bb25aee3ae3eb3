/** The contracts that a question is answered by: those of its settings, or else the stored ones. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { SECOND_MS } from '../model/duration.ts';
import { type Contract, parseContract } from '../settings/contracts.ts';
import { labelledFilters, select } from './select.ts';

/** Returns the steps of an SLA as SQL takes them, and as the settings have them. */
export const creditsByUptime = (sla: NonNullable<Contract['sla']>) =>
  Object.fromEntries(sla.credits.map(({ below, percent }) => [below, percent]));

/** Writes contracts as the ledger stores them, which is also how `spend` takes them. */
export function contractsJson(contracts: Contract[] | undefined): string | undefined {
  const list = contracts?.map(({ filters, sla, ...terms }) => ({
    ...terms,
    filters: labelledFilters(filters),
    sla: sla && {
      ...sla,
      credits: creditsByUptime(sla),
      min_outage: `${sla.min_outage / SECOND_MS}s`,
      exclude: sla.exclude.length > 0 ? sla.exclude : undefined,
    },
  }));
  return list && JSON.stringify(list);
}

async function storedContracts(db: Database): Promise<Contract[]> {
  const rows = await select(db, 'contracts', {}, sql`order by place`);
  return rows.map(({ name, place: _place, filters, since, until, ...terms }) => {
    const written = { ...filters, ...terms, since: since?.toJSON(), until: until?.toJSON() };
    const given = Object.entries(written).filter(([, value]) => value !== null);
    return parseContract(name, terms.currency, Object.fromEntries(given));
  });
}

export const contractsInForce = async (db: Database, ofSettings: Contract[] | undefined): Promise<Contract[]> =>
  ofSettings ?? storedContracts(db);

/** Says so if SQL and Grafana would give other figures than these settings do. */
export async function whyStoredDiffer(db: Database, ofSettings: Contract[] | undefined): Promise<string | null> {
  if (!ofSettings || contractsJson(ofSettings) === contractsJson(await storedContracts(db))) return null;
  return 'The ledger has other contracts than these settings, and SQL and Grafana use those. To store these, run "gpuledger migrate" or reload the worker.';
}
