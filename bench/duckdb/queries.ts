/**
 * gpuledger's questions, put to DuckDB.
 *
 * Sources poll at different times, so the best price at a moment is not the minimum of any one poll. The observations
 * are therefore reduced in three steps: to a row for each poll of a series, to runs of polls with one best price, and
 * to the segments of time in which no source's run begins or ends. Only the first step is large, and it reads only
 * the files, row groups and columns that it needs.
 */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../../src/model/duration.ts';
import { dayFile, quoted } from './parquet.ts';

/** Grouping a few days at a time keeps the hash table small, which is quicker than grouping a year at once. */
const BATCH_DAYS = 4;

const timestamp = (timeMs) => `timestamp '${new Date(timeMs).toJSON().slice(0, -1)}'`;

function observations(folder, sinceMs, untilMs, { gpus, minGpuCount }) {
  const files = [];
  for (let dayMs = sinceMs - (sinceMs % DAY_MS); dayMs < untilMs; dayMs += DAY_MS) files.push(dayFile(folder, dayMs));
  const written = files.filter(existsSync);
  if (written.length === 0) return null;
  return `(
    select time, offer_id, price_per_hour / gpu_count as price
    from read_parquet([${written.map(quoted)}])
    where stock <> 'unavailable' and time >= ${timestamp(sinceMs)} and time < ${timestamp(untilMs)}
      ${conditions({ gpus, minGpuCount })}
  )`;
}

const conditions = ({ gpus, minGpuCount }) =>
  `${gpus ? `and gpu in (${gpus.map(quoted)})` : ''} ${minGpuCount ? `and gpu_count >= ${minGpuCount}` : ''}`;

const table = (folder, name) => quoted(join(folder, `${name}.parquet`));

/** A part is what one source has of a series. Numbering both lets the observations be grouped by integers. */
const partsOf = (folder, { isAboutPrices, splitBy, region, country, ...filters }) => `
  create or replace temp table members as
  select *, dense_rank() over (order by gpu, market, currency, provider, named_source)::int as series,
    dense_rank() over (order by gpu, market, currency, provider, source)::int as part
  from (
    select offer_id, source, gpu, market, ${isAboutPrices ? 'currency' : 'null::text'} as currency,
      ${splitBy === 'provider' ? 'provider' : 'null::text'} as provider,
      ${splitBy === 'source' ? 'source' : 'null::text'} as named_source
    from ${table(folder, 'offers')}
    where (${isAboutPrices} or market not like 'list%') ${conditions(filters)}
      ${region ? `and region = ${quoted(region)}` : ''} ${country ? `and country = ${quoted(country)}` : ''}
  );
  create or replace temp table parts as select distinct * exclude (offer_id) from members`;

/** A slice is the time for which a snapshot holds, or is stale, within one bucket. Slices that touch have successive numbers. */
const slicesOf = (folder, { sinceMs, untilMs, stepMs }) => `
  create or replace temp table slices as
  with periods as (
    select source, time, false as is_stale, time as since, holds_until as until from ${table(folder, 'polls')}
    where holds_until > ${timestamp(sinceMs)}
    union all
    select source, time, true, holds_until, stale_until from ${table(folder, 'polls')} where stale_until > ${timestamp(sinceMs)}
  ),
  clamped as (
    select * replace (
      epoch_ms(greatest(since, ${timestamp(sinceMs)})) as since, epoch_ms(least(until, ${timestamp(untilMs)})) as until
    )
    from periods where since < ${timestamp(untilMs)}
  ),
  cut as (
    select source, time, is_stale, bucket, greatest(since, bucket) as since, least(until, bucket + ${stepMs}) as until
    from (select *, unnest(range(since - since % ${stepMs}, until, ${stepMs})) as bucket from clamped)
  )
  select * exclude (follows_gap), (sum(1 + follows_gap) over by_time)::bigint as number
  from (select *, (since > lag(until, 1, since) over by_time)::int as follows_gap from cut window by_time as (partition by source order by since))
  window by_time as (partition by source order by since rows unbounded preceding)`;

/**
 * The time in which a source was fresh is a run with no price, which tells a sell-out from a gap. As in gpuledger, it
 * counts for its series in every currency.
 */
const FRESH_RUNS = `
  create or replace temp table runs as
  select series, bucket, false as is_stale, null::double as best, since, until, 0::double as price_ms, 0::double as offer_ms
  from (
    select source, bucket, min(since) as since, max(until) as until
    from (select *, number - row_number() over (partition by source order by number) as run from slices where not is_stale)
    group by source, bucket, run
  )
  join (
    select distinct own.series, other.source
    from parts own
    join parts other on (own.gpu, own.market) = (other.gpu, other.market) and own.provider is not distinct from other.provider
      and own.named_source is not distinct from other.named_source
  ) using (source)`;

const runsOf = (seen, sinceMs, untilMs, { isAboutPrices, wantsAllOffers }) => `
  insert into runs
  with per_poll as (
    select part, time, ${isAboutPrices ? 'min(price)' : '0'} as best,
      ${isAboutPrices && wantsAllOffers ? 'sum(price)' : '0'} as total, ${wantsAllOffers ? 'count(*)' : '0'} as offers
    from ${seen} join members using (offer_id)
    group by part, time
  ),
  numbered as (
    select *, number - row_number() over (partition by part, is_stale, best order by number) as run
    from per_poll
    join parts using (part)
    join (from slices where time >= ${timestamp(sinceMs)} and time < ${timestamp(untilMs)}) using (source, time)
  )
  select series, bucket, is_stale, best, min(since), max(until), sum(total * (until - since)), sum(offers * (until - since))
  from numbered
  group by series, part, bucket, is_stale, best, run`;

/** As in gpuledger, a stale offer hides the time in which it could change the answer. */
const BUCKETS = `
  edges as (select distinct series, bucket, unnest([since, until]) as since from runs),
  segments as (
    select series, bucket, edge.since, edge.until, min(best) filter (not is_stale) as price,
      bool_or(not is_stale) and not coalesce(min(best) filter (is_stale) < coalesce(price, 'infinity'), false) as is_observed
    from (select *, lead(since) over (partition by series, bucket order by since) as until from edges) edge
    join runs using (series, bucket)
    where runs.since <= edge.since and edge.since < runs.until
    group by series, bucket, edge.since, edge.until
  ),
  buckets as (
    select series, bucket, sum(until - since) as observed_ms, coalesce(sum(until - since) filter (price is not null), 0) as in_stock_ms,
      sum((until - since) * price) as best_price_ms, min(price) as min_price
    from segments where is_observed group by series, bucket
  ),
  totals as (
    select series, bucket, sum(price_ms) as price_ms, sum(offer_ms) as offer_ms from runs where not is_stale group by all
  ),
  names as (select distinct series, gpu, market, currency, provider, named_source as source from parts)`;

const ANSWERS = {
  price_history: () => `
    select bucket::double as time, gpu, market, currency, provider, source, min_price as min_price_per_gpu_hour,
      best_price_ms / nullif(in_stock_ms, 0) as avg_best_price_per_gpu_hour,
      price_ms / nullif(offer_ms, 0) as avg_price_per_gpu_hour,
      in_stock_ms / 3.6e6 as in_stock_hours, observed_ms / 3.6e6 as observed_hours
    from buckets join totals using (series, bucket) join names using (series)
    order by bucket, series`,
  stock_history: () => `
    select bucket::double as time, gpu, market, provider, source, in_stock_ms / observed_ms as in_stock_ratio,
      offer_ms / observed_ms as avg_offers, observed_ms / 3.6e6 as observed_hours
    from buckets join totals using (series, bucket) join names using (series)
    order by bucket, series`,
  price_summary: ({ untilMs }) => `
    select gpu, market, currency, best_price, usual_price, min_price, in_stock_hours, observed_hours, daily_best_prices
    from (
      select series, sum(best_price_ms) / nullif(sum(in_stock_ms), 0) as usual_price, min(min_price) as min_price,
        sum(in_stock_ms) / 3.6e6 as in_stock_hours, sum(observed_ms) / 3.6e6 as observed_hours,
        list(best_price_ms / nullif(in_stock_ms, 0) order by bucket) as daily_best_prices
      from buckets group by series
    )
    left join (select series, price as best_price from segments where until = ${untilMs} and is_observed) using (series)
    join names using (series)
    order by series`,
  // This leaves out the best hours of the day, which gpuledger works out too.
  stock_summary: () => `
    select gpu, market, in_stock_ratio, observed_hours, coalesce(sell_outs, 0)::int as sell_outs, median_window_hours
    from (
      select series, sum(in_stock_ms) / sum(observed_ms) as in_stock_ratio, sum(observed_ms) / 3.6e6 as observed_hours
      from buckets group by series
    )
    left join (
      select series, count(*) as sell_outs, median(hours) as median_window_hours
      from (
        select series, sum(until - since) / 3.6e6 as hours
        from (
          select *, since - sum(until - since) over (partition by series order by since) + (until - since) as run
          from (
            select *, lead(since) over by_time = until and lead(price) over by_time is null as sells_out
            from segments where is_observed window by_time as (partition by series order by since)
          )
          where price is not null
        )
        group by series, run having bool_or(sells_out)
      )
      group by series
    ) using (series)
    join names using (series)
    order by series`,
};

/** Returns DuckDB's result for one of gpuledger's functions. The summaries go by UTC days, as gpuledger's do. */
export async function askDuckdb(duckdb, folder, name, asked) {
  const isHistory = name.endsWith('history');
  const stepMs = isHistory ? asked.stepMs : DAY_MS;
  const question = { ...asked, stepMs, isAboutPrices: name.startsWith('price'), wantsAllOffers: isHistory };
  await duckdb.run([partsOf(folder, question), slicesOf(folder, question), FRESH_RUNS].join(';'));

  // The snapshots that hold at the window's start were taken before it.
  const first = await duckdb.runAndReadAll('select epoch_ms(min(time)) from slices semi join parts using (source)');
  const firstMs = Number(first.getRows()[0][0]);
  const batchMs = BATCH_DAYS * DAY_MS * (question.gpus ? 8 : 1);
  for (let dayMs = firstMs - (firstMs % DAY_MS); dayMs < question.untilMs; dayMs += batchMs) {
    const [sinceMs, untilMs] = [Math.max(dayMs, firstMs), Math.min(dayMs + batchMs, question.untilMs)];
    const seen = observations(folder, sinceMs, untilMs, question);
    if (seen) await duckdb.run(runsOf(seen, sinceMs, untilMs, question));
  }
  return duckdb.run(`with ${BUCKETS} ${ANSWERS[name](question)}`);
}

/** With one source that never misses its minute, every poll has about the same weight, and one short statement is enough. */
export function askDuckdbOfOneSource(duckdb, folder, name, { sinceMs, untilMs, stepMs, ...filters }) {
  const seen = `${observations(folder, sinceMs, untilMs, filters)} join ${table(folder, 'offers')} using (offer_id)`;
  const bucket = `(epoch_ms(time) // ${stepMs} * ${stepMs})::double as time`;
  const queries = {
    price_history: `
      select ${bucket}, gpu, market, currency, min(best) as min_price_per_gpu_hour,
        avg(best) as avg_best_price_per_gpu_hour, sum(total) / sum(offers) as avg_price_per_gpu_hour
      from (select time, gpu, market, currency, min(price) as best, sum(price) as total, count(*) as offers from ${seen} group by all)
      group by all order by all`,
    stock_history: `
      select ${bucket}, gpu, market, count(*) / ${stepMs / 60_000} as in_stock_ratio, sum(offers) / ${stepMs / 60_000} as avg_offers
      from (select time, gpu, market, count(*) as offers from ${seen} group by all)
      group by all order by all`,
  };
  return duckdb.run(queries[name]);
}
