/** Compares the bytes that an observation takes in a ledger, in Parquet and in the baseline's table. */
import { parquetSize } from './duckdb/parquet.ts';
import { atLeast, atMost, mention, report, round } from './measure.ts';

/** The market's replicas are left out, but for their polls, which share a table with those of the offers. */
async function ledgerSize(ledger) {
  const [sizes] = await ledger.rows(`
    select sum(pg_total_relation_size(oid)) as bytes,
      sum(pg_total_relation_size(oid)) filter (where relname ~ '^summar') as "summaryBytes"
    from pg_class
    where relkind = 'r' and relnamespace = 'gpuledger_private'::regnamespace and relname !~ '^(cluster|replica|disk|use|open_use)'`);
  const [observations] = await ledger.column(
    "select sum(items) from polls join feeds using (source, feed) where kind = 'offers'",
  );
  return { ...sizes, observations };
}

const sizeText = ({ bytes, summaryBytes, observations }) =>
  `${round(bytes / 1e6)} MB for ${round(observations / 1e6)} million${summaryBytes ? `, of which ${round(summaryBytes / 1e6)} MB are summaries` : ''}`;

async function mentionParquet({ parquetFolder }, { observations }) {
  const parquet = await parquetSize(parquetFolder);
  if (parquet.observations !== observations)
    throw new Error(`${parquetFolder} has ${parquet.observations} observations, and its ledger ${observations}.`);
  mention('The same as Parquet', sizeText(parquet), parquet.bytes / observations);
}

export async function size({ year, month, market }) {
  const [ofYear, ofMarket] = [await ledgerSize(year), await ledgerSize(market)];
  const [baseline] = await month.column(
    "select pg_total_relation_size('public.snapshots')::float8 / count(*) from public.snapshots",
  );
  const ours = ofYear.bytes / ofYear.observations;
  report('Bytes per observation on the 600 offers', sizeText(ofYear), ours, atMost(0.65));
  await mentionParquet(year, ofYear);
  report('Times smaller than the table', `which takes ${round(baseline)} bytes`, baseline / ours, atLeast(2000));
  mention('Bytes per observation on the market', sizeText(ofMarket), ofMarket.bytes / ofMarket.observations);
  await mentionParquet(market, ofMarket);
}
