/**
 * The second baseline's data: a ledger's offers as Parquet, with a row for each observation.
 *
 * - `days/DATE.parquet` has a UTC day's observations, sorted by GPU, offer and time.
 * - `offers.parquet` has what never changes in a simulated offer, such as its provider and its details. Leaving that out
 *   of the observations makes them smaller, and quicker to group.
 * - `polls.parquet` says until when each snapshot holds, and until when it then counts as stale.
 */
import { createWriteStream, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DuckDBInstance } from '@duckdb/node-api';
import { DAY_MS } from '../../src/model/duration.ts';

const FORMAT = '(format parquet, compression zstd)';

const dateOf = (timeMs) => new Date(timeMs).toJSON().slice(0, 10);
export const dayFile = (folder, timeMs) => join(folder, 'days', `${dateOf(timeMs)}.parquet`);
export const quoted = (text) => `'${text.replaceAll("'", "''")}'`;

/** DuckDB has its default settings, and so uses every core. What does not fit in memory goes beside the data. */
export async function withDuckdb(folder, work) {
  const instance = await DuckDBInstance.create(':memory:', { temp_directory: join(folder, 'spill') });
  const connection = await instance.connect();
  try {
    return await work(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

const exportsSince = (sinceMs) => ({
  spans: {
    columns: 'key bigint, valid_from timestamp, valid_to timestamp, price_per_hour double, stock text',
    query: `
      select key, valid_from at time zone 'UTC', coalesce(valid_to, 'infinity') at time zone 'UTC', price_per_hour, stock
      from gpuledger_private.offer_spans
      where coalesce(valid_to, 'infinity') > to_timestamp(${sinceMs / 1000})`,
  },
  polls: {
    columns: 'source text, time timestamp, holds_until timestamp, stale_until timestamp',
    query: `
      select source, started_at at time zone 'UTC', least(next_at, gap_at) at time zone 'UTC',
        case when gap_at < next_at then least(next_at, gap_at + interval '6 hours') at time zone 'UTC' end
      from (
        select source, started_at, lead(started_at, 1, 'infinity') over (partition by feed_id order by started_at) as next_at,
          (select min(fresh_until) from gpuledger_private.coverage where feed_id = feed.id and fresh_until > started_at) as gap_at
        from gpuledger_private.all_polls join gpuledger_private.feeds feed on feed.id = feed_id
        where kind = 'offers' and outcome <> 'failed'
        offset 0
      ) poll`,
  },
  // Offers are numbered as they first appear, so the days that are already written stay right as history grows.
  offers: {
    columns: `offer_id int, key bigint, source text, provider text, gpu text, gpu_count int, market text, currency text,
      cloud_id text, region text, data_center text, country text, extras_per_hour double, vcpus double, memory_gb double,
      disk_gb double, details text`,
    query: `
      select row_number() over (order by valid_from, offer.key), offer.key, source, provider, gpu, gpu_count, market, currency,
        cloud_id, region, data_center, country, extras_per_hour, vcpus, memory_gb, disk_gb, details
      from gpuledger_private.offers offer
      join gpuledger_private.feeds feed on feed.id = offer.feed_id
      cross join lateral (select * from gpuledger_private.offer_spans where key = offer.key order by valid_from limit 1) span
      join gpuledger_private.offer_terms terms on terms.key = terms_key`,
  },
});

/** The rows travel as CSV, because DuckDB would have to download its extension for Postgres. */
async function copyFromLedger(ledger, duckdb, folder, sinceMs) {
  const file = join(folder, 'export.csv');
  for (const [table, { columns, query }] of Object.entries(exportsSince(sinceMs))) {
    await pipeline(
      await ledger.db.$client.unsafe(`copy (${query}) to stdout (format csv)`).readable(),
      createWriteStream(file),
    );
    await duckdb.run(`create table ${table} (${columns}); copy ${table} from ${quoted(file)} (header false)`);
  }
  rmSync(file);
}

/**
 * Each span becomes a row for each snapshot within it. The day's snapshots are numbered, so that a span is a range of
 * numbers. That lets the spans be sorted before they are multiplied, which is far quicker than sorting the rows.
 */
async function prepareDay(duckdb, date) {
  await duckdb.run(`
    create or replace table snapshots as
    select source, time, row_number() over (order by source, time) as number
    from polls where time >= date '${date}' and time < date '${date}' + 1;

    set variable times = (select coalesce(list(time order by number), []) from snapshots);

    create or replace table sorted as
    select offer_id, gpu::word as gpu, gpu_count, price_per_hour, stock::word as stock,
      first.number as first_number, last.number as last_number
    from (
      select * from spans join offers using (key) where valid_from < date '${date}' + 1 and valid_to > date '${date}'
    ) span
    asof join snapshots first on first.source = span.source and first.time >= span.valid_from
    asof join snapshots last on last.source = span.source and last.time < span.valid_to
    order by span.gpu, offer_id, valid_from`);
}

const OBSERVATIONS = `
  select getvariable('times')[number] as time, * exclude (number)
  from (
    select unnest(generate_series(first_number, last_number)) as number, offer_id, gpu, gpu_count, price_per_hour, stock
    from sorted
  )`;

/** Writes the days from that of `sinceMs` to that of `untilMs`, in place of any that are there. */
export async function writeParquet(ledger, folder, sinceMs, untilMs) {
  const firstDayMs = sinceMs - (sinceMs % DAY_MS);
  mkdirSync(join(folder, 'days'), { recursive: true });
  await withDuckdb(folder, async (duckdb) => {
    await copyFromLedger(ledger, duckdb, folder, firstDayMs);
    const write = (query, file) => duckdb.run(`copy (${query}) to ${quoted(file)} ${FORMAT}`);
    await write('select * exclude (key) from offers order by gpu, offer_id', join(folder, 'offers.parquet'));
    await write('from polls order by time', join(folder, 'polls.parquet'));
    // An enum is written as text too, but without hashing each row's text, which would double the time.
    await duckdb.run(`
      create type word as enum (select gpu from offers union select stock from spans);
      create or replace table spans as from spans order by valid_to`);
    for (let dayMs = firstDayMs; dayMs <= untilMs; dayMs += DAY_MS) {
      await prepareDay(duckdb, dateOf(dayMs));
      await write(OBSERVATIONS, dayFile(folder, dayMs));
    }
  });
}

export async function parquetSize(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.parquet'));
  const counted = await withDuckdb(folder, (duckdb) =>
    duckdb.runAndReadAll(`select count(*) from ${quoted(join(folder, 'days', '*.parquet'))}`),
  );
  return {
    bytes: files.reduce((total, name) => total + statSync(join(folder, name)).size, 0),
    observations: Number(counted.getRows()[0][0]),
  };
}
