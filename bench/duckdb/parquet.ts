/**
 * The second baseline's data: a ledger's offers as Parquet, with a row for each observation.
 *
 * - `days/DATE.parquet` has a UTC day's observations, sorted by GPU, offer and time.
 * - `polls.parquet` says until when each snapshot holds.
 * - `offers.parquet` has what never changes in an offer, such as its details, so that these are stored only once.
 */
import { createWriteStream, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DuckDBInstance } from '@duckdb/node-api';
import { DAY_MS } from '../../src/model/duration.ts';

const FORMAT = '(format parquet, compression zstd)';

export const dateOf = (timeMs) => new Date(timeMs).toJSON().slice(0, 10);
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

const exports = (sinceMs) => ({
  spans: {
    columns: `offer_id bigint, valid_from timestamp, valid_to timestamp, price_per_hour double, currency text, stock text`,
    query: `
      select key, valid_from at time zone 'UTC', coalesce(valid_to, 'infinity') at time zone 'UTC', price_per_hour, currency, stock
      from gpuledger_private.offer_spans
      where coalesce(valid_to, 'infinity') > to_timestamp(${sinceMs / 1000})`,
  },
  polls: {
    columns: 'source text, time timestamp, holds_until timestamp',
    query: `
      select poll.source, poll.started_at at time zone 'UTC',
        least(lead(poll.started_at) over (partition by poll.source order by poll.started_at), fresh.ended_at, 'infinity') at time zone 'UTC'
      from gpuledger.polls poll
      join gpuledger.feeds feed on (feed.source, feed.feed, feed.kind) = (poll.source, poll.feed, 'offers')
      join gpuledger.feed_coverage fresh on (fresh.source, fresh.feed) = (poll.source, poll.feed)
        and poll.started_at >= fresh.started_at and poll.started_at < coalesce(fresh.ended_at, 'infinity')
      where outcome <> 'failed'`,
  },
  offers: {
    columns: `offer_id bigint, source text, provider text, gpu text, gpu_model text, gpu_count int, market text, cloud_id text,
      region text, data_center text, country text, extras_per_hour double, vcpus double, memory_gb double, disk_gb double, details text`,
    query: `
      select offer.key, source, provider, gpu, gpu_model, gpu_count, market, cloud_id, region, data_center, country,
        extras_per_hour, vcpus, memory_gb, disk_gb, details
      from gpuledger_private.offers offer
      join gpuledger_private.feeds feed on feed.id = offer.feed_id
      join gpuledger_private.offer_terms terms
        on terms.key = (select terms_key from gpuledger_private.offer_spans where key = offer.key limit 1)`,
  },
});

/** The rows travel as CSV, because DuckDB would have to download its extension for Postgres. */
async function copyFromLedger(ledger, duckdb, folder, sinceMs) {
  const file = join(folder, 'export.csv');
  for (const [table, { columns, query }] of Object.entries(exports(sinceMs))) {
    await pipeline(await ledger.db.$client.unsafe(`copy (${query}) to stdout (format csv)`).readable(), createWriteStream(file));
    await duckdb.run(`create table ${table} (${columns}); copy ${table} from ${quoted(file)} (header false)`);
  }
  rmSync(file);
}

/** Each span becomes a row for each snapshot within it. The spans are sorted first, as they are far fewer. */
const observationsOn = (date) => `
  with snapshots as (
    select source, list(time order by time) as times from polls where time::date = '${date}' group by source
  ),
  sorted as (
    select * from spans join offers using (offer_id) join snapshots using (source)
    where valid_from < date '${date}' + 1 and valid_to > date '${date}'
    order by gpu, offer_id, valid_from
  )
  select unnest(list_filter(times, lambda time: time >= valid_from and time < valid_to)) as time,
    source, offer_id, provider, gpu, gpu_model, gpu_count, market, price_per_hour, currency, stock
  from sorted`;

/** Writes the days from that of `sinceMs` to that of `untilMs`, in place of any that are there. */
export async function writeParquet(ledger, folder, sinceMs, untilMs) {
  const firstDayMs = sinceMs - (sinceMs % DAY_MS);
  mkdirSync(join(folder, 'days'), { recursive: true });
  await withDuckdb(folder, async (duckdb) => {
    await copyFromLedger(ledger, duckdb, folder, firstDayMs);
    const write = (query, file) => duckdb.run(`copy (${query}) to ${quoted(file)} ${FORMAT}`);
    await write('from offers order by gpu, offer_id', join(folder, 'offers.parquet'));
    await write('from polls order by time', join(folder, 'polls.parquet'));
    for (let dayMs = firstDayMs; dayMs <= untilMs; dayMs += DAY_MS)
      await write(observationsOn(dateOf(dayMs)), dayFile(folder, dayMs));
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
