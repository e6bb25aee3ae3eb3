/** Pieces of SQL that panels share, written with Grafana's macros. */
import type { Builder, Dataquery } from '@grafana/grafana-foundation-sdk/cog';

const TYPE = 'grafana-postgresql-datasource';

/** The data source is a variable, so that the dashboards import into any Grafana. */
export const DATASOURCE = { type: TYPE, uid: '$datasource' };

export const SINCE = '$__timeFrom()::timestamptz';
export const UNTIL = '$__timeTo()::timestamptz';
export const WINDOW = `${SINCE}, ${UNTIL}`;
export const TIME_ZONE = "coalesce(nullif('$__timezone', 'browser'), 'UTC')";
export const STEP = "$__interval_ms * interval '1 millisecond'";

/** From half an hour up, the step of prices and stock is rounded to what their summaries hold: hours, or for long windows days. */
const SUMMARY_STEP = `case
  when ${UNTIL} - ${SINCE} > interval '35 days' then ceil($__interval_ms / 86400000.0) * interval '24 hours'
  when $__interval_ms >= 1800000 then ceil($__interval_ms / 3600000.0) * interval '1 hour'
  else ${STEP}
end`;

/** The first bucket begins before the range, so it is asked for whole. */
export const SUMMARY_BUCKETS = `date_bin(${SUMMARY_STEP}, ${SINCE}, 'epoch'), ${UNTIL}, ${SUMMARY_STEP}`;

export const UNCONVERTED = "nullif(array_to_string(unconverted_currencies, ', '), '')";

/** These end a line's name, and tell if it is in another currency or leaves out offers that have no exchange rate. */
export const CURRENCY_NOTES = `'(in ' || nullif(currency, '$currency') || ')', '(without ' || ${UNCONVERTED} || ')'`;

/** Returns the start of the bucket that a time is in. */
export const bucketOf = (time: string, step = STEP): string => `date_bin(${step}, ${time}, 'epoch')`;

/**
 * Takes rows of a time, a metric and a value, and gives each metric a row in every bucket, so that a gap is drawn as
 * one. A join would do too, but Postgres may then compare each of a metric's buckets with every other.
 */
export const withGaps = (rows: string, value: string, step = STEP): string => `
with seen (time, metric, value) as (
  ${rows}
)
select time, metric, max(value) as ${value}
from (
  select * from seen
  union all
  select time, metric, null
  from generate_series(${bucketOf(SINCE, step)}, ${UNTIL}, ${step}) as time, (select distinct metric from seen) metrics
) point
group by time, metric
order by time, metric`;

/** All is NULL, which leaves an empty list: no filter, so that rows with no value are kept too. */
export const chosen = (variable: string): string => `array_remove(array[$${variable}]::text[], null)`;

/** All also keeps the alerts of a source that has since been removed. */
export const isChosenSource = (source: string): string =>
  `(cardinality(${chosen('sources')}) = 0 or ${source} in (select source from gpuledger.sources_named(${chosen('sources')})))`;

/** The SDK has no builder for Postgres queries. */
export function query(format: 'time_series' | 'table', rawSql: string): Builder<Dataquery> {
  const target = {
    refId: 'A',
    datasource: DATASOURCE,
    editorMode: 'code',
    rawQuery: true,
    format,
    rawSql: rawSql.trim(),
  };
  return { build: () => ({ ...target, _implementsDataqueryVariant() {} }) };
}
