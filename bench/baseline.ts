/** What most people write: one indexed table, with a row for each offer in each poll. */
import { BUILT_IN_CATALOGUE } from '../src/model/catalogue/catalogue.ts';

const COLUMNS = `provider, cloud_id, gpu, gpu_model, gpu_count, market, region, data_center, country, price_per_hour,
  currency, stock, extras_per_hour, vcpus, memory_gb, disk_gb`;

/** Fills the table with the last days of the ledger's own offers. */
export async function createBaseline(ledger, name, days) {
  await ledger.rows(`
    create table public.${name} as
    select started_at as time, ${COLUMNS}, details
    from (select started_at from polls where source = 'market' and started_at > (select max(started_at) from polls where source = 'market') - interval '${days} days' order by 1) polls,
      offers_at(started_at, sources => '{market}');
    create index on public.${name} (gpu_model, time)`);
  await ledger.rows(`vacuum analyze public.${name}`);
}

export function insertSnapshot(ledger, name, items) {
  const rows = [...items.values()].map(({ terms, identity: _identity, ...offer }) => ({
    ...offer,
    ...terms,
    ...BUILT_IN_CATALOGUE.gpu(offer.stated_gpu),
    provider: offer.stated_provider,
  }));
  return ledger.rows(
    `insert into public.${name} select now(), ${COLUMNS}, (details #>> '{}')::jsonb from jsonb_populate_recordset(null::public.${name}, $1::jsonb)`,
    JSON.stringify(rows),
  );
}

const PER_POLL = `
  select time, gpu, market, currency, min(price_per_hour / gpu_count) as best, sum(price_per_hour / gpu_count) as total, count(*) as offers
  from public.snapshots
  where gpu_model = any ($3) and time >= $1 and time < $2 and stock <> 'unavailable'
  group by time, gpu, market, currency`;

export const BASELINE_QUERIES = {
  price_history: `
    select date_bin('5 minutes', time, 'epoch'), gpu, market, currency, min(best), avg(best), sum(total) / sum(offers)
    from (${PER_POLL}) poll group by 1, 2, 3, 4 order by 1, 2, 3, 4`,
  stock_history: `
    select date_bin('5 minutes', time, 'epoch'), gpu, market, count(distinct time) / 5.0, count(*) / 5.0
    from public.snapshots
    where gpu_model = any ($3) and time >= $1 and time < $2 and stock <> 'unavailable'
    group by 1, 2, 3 order by 1, 2, 3`,
};
