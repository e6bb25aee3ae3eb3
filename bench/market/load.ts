/**
 * Loads the simulated market's offers in bulk. The Recorder looks at every offer in every poll, which would take a
 * quarter of an hour for a year. This looks only at what changed, and must write the same rows: generators.ts compares them.
 */
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { indexOffers } from '../../src/ledger/derived.ts';
import { startFeed } from '../../src/ledger/feeds.ts';
import { columnsDigest, offerKey, termsKey } from '../../src/ledger/keys.ts';
import { Labeller } from '../../src/ledger/labeller.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { pollsOf } from './simulation.ts';
import { feedIdentityOf, SOURCES } from './sources.ts';

const SPAN_COLUMNS = `key, terms_key, valid_from, valid_to, closed_at, closed_as, was_listed, price_changed, stock_changed,
  price_per_hour, currency, stock, previous_price_per_hour, previous_stock`;
const POLL_COLUMNS = 'started_at, finished_at, feed_id, outcome, requests, items, rejected, changes, error_kind, error';

const timeText = (timeMs) => timeMs && new Date(timeMs).toJSON();
const lineOf = (values) => `${values.map((value) => value ?? '\\N').join('\t')}\n`;

/** Folds one source's polls into rows. Spans and polls are lines for COPY, as there are millions of them. */
class FeedRows {
  spanLines = [];
  pollLines = [];
  coverage = [];
  offers = [];
  terms = new Map();
  labeller = new Labeller(BUILT_IN_CATALOGUE);
  freshSinceMs = null;
  lastSnapshotMs = null;
  #feedId;
  #staleAfterMs;
  #open = new Map();
  #keys = new Map();

  constructor(feedId, staleAfterMs) {
    this.#feedId = feedId;
    this.#staleAfterMs = staleAfterMs;
  }

  get freshUntilMs() {
    return this.lastSnapshotMs && this.lastSnapshotMs + this.#staleAfterMs;
  }

  add({ atMs, finishedMs, requests, items, touched, error }) {
    const outcome = error
      ? ['failed', requests, null, null, 0, error.kind, error.message]
      : ['ok', requests, items.size, 0, this.#apply(atMs, items, touched), null, null];
    this.pollLines.push(lineOf([timeText(atMs), timeText(finishedMs), this.#feedId, ...outcome]));
  }

  finish() {
    for (const span of this.#open.values()) this.#write(span, null, null, null);
  }

  /** Returns the number of changes. After a gap, every offer gets a new span, whether it changed or not. */
  #apply(atMs, items, touched) {
    const isAfterGap = this.freshUntilMs !== null && this.freshUntilMs < atMs;
    const [at, validTo] = [timeText(atMs), timeText(isAfterGap ? this.freshUntilMs : atMs)];
    let changes = 0;
    for (const identity of isAfterGap ? new Set([...this.#open.keys(), ...touched]) : touched) {
      const [span, offer] = [this.#open.get(identity), items.get(identity)];
      const isSame = span?.offer.price_per_hour === offer?.price_per_hour && span?.offer.stock === offer?.stock;
      if (!isSame) changes++;
      if (isSame && !isAfterGap) continue;
      if (span) this.#write(span, validTo, at, offer ? 'changed' : 'gone');
      if (offer) this.#open.set(identity, { offer, at, before: span?.offer, isFirst: this.lastSnapshotMs === null });
      else this.#open.delete(identity);
    }
    if (isAfterGap) {
      const fresh_since = timeText(this.freshSinceMs);
      this.coverage.push({ feed_id: this.#feedId, fresh_since, fresh_until: validTo, gap_until: at });
    }
    if (isAfterGap || this.lastSnapshotMs === null) this.freshSinceMs = atMs;
    this.lastSnapshotMs = atMs;
    return changes;
  }

  #write({ offer, at, before, isFirst }, validTo, closedAt, closedAs) {
    const priceChanged = !!before && before.price_per_hour !== offer.price_per_hour;
    const stockChanged = !!before && before.stock !== offer.stock;
    const previous = priceChanged || stockChanged ? before : null;
    this.spanLines.push(
      lineOf([
        ...(this.#keys.get(offer.identity) ?? this.#describe(offer)),
        ...[at, validTo, closedAt, closedAs, !before && !isFirst, priceChanged, stockChanged],
        ...[offer.price_per_hour, offer.currency, offer.stock, previous?.price_per_hour, previous?.stock],
      ]),
    );
  }

  /** Adds the offer's own row and its terms, and returns the keys of both. */
  #describe({ terms, price_per_hour: _price, stock: _stock, currency, ...columns }) {
    const keys = [offerKey(this.#feedId, columns.identity), termsKey(terms)];
    this.#keys.set(columns.identity, keys);
    this.offers.push({
      ...columns,
      ...this.labeller.label(columns.stated_gpu),
      provider: this.labeller.provider(columns.stated_provider),
      key: keys[0],
      feed_id: this.#feedId,
      currencies: [currency],
    });
    this.labeller.addAliasesOf(columns.stated_gpu);
    this.terms.set(keys[1], {
      key: keys[1],
      columns_digest: columnsDigest(terms),
      ...terms,
      details: JSON.parse(terms.details),
    });
    return keys;
  }
}

async function copyLines({ db }, table, chunks) {
  await pipeline(Readable.from(chunks), await db.$client.unsafe(`copy ${table} from stdin`).writable());
}

function insertRows(ledger, table, rows) {
  return ledger.rows(
    `insert into gpuledger_private.${table}
    select * from jsonb_populate_recordset(null::gpuledger_private.${table}, $1::jsonb) on conflict do nothing`,
    JSON.stringify(rows),
  );
}

/** Stages the source's spans and polls, and stores the rest. */
async function loadSource(ledger, source, startMs, untilMs) {
  const id = await startFeed(ledger.db, feedIdentityOf(source));
  const rows = new FeedRows(id, source.staleAfterMs);
  function* spanChunks() {
    for (const poll of pollsOf(source, startMs, untilMs)) {
      rows.add(poll);
      if (rows.spanLines.length > 5000) yield rows.spanLines.splice(0).join('');
    }
    rows.finish();
    yield rows.spanLines.join('');
  }
  await copyLines(ledger, 'public.staged_spans', spanChunks());
  await copyLines(ledger, 'public.staged_polls', [rows.pollLines.join('')]);

  await insertRows(ledger, 'coverage', rows.coverage);
  await insertRows(ledger, 'offers', rows.offers);
  await insertRows(ledger, 'offer_terms', [...rows.terms.values()]);
  await ledger.rows(
    'select gpuledger_private.add_aliases($1::jsonb)',
    JSON.stringify(rows.labeller.takeRows().aliases),
  );
  await ledger.rows(
    'update gpuledger_private.feeds set last_snapshot_at = $2, fresh_since = $3, fresh_until = $4 where id = $1',
    id,
    ...[rows.lastSnapshotMs, rows.freshSinceMs, rows.freshUntilMs].map((timeMs) => new Date(timeMs)),
  );
}

/** The ledger must hold no offers and no summaries yet. */
export async function loadMarketOffers(ledger, startMs, untilMs, sources = SOURCES) {
  await ledger.rows(`
    create unlogged table public.staged_spans as select ${SPAN_COLUMNS} from gpuledger_private.offer_spans limit 0;
    create unlogged table public.staged_polls as select ${POLL_COLUMNS} from gpuledger_private.polls limit 0`);
  for (const source of sources) await loadSource(ledger, source, startMs, untilMs);
  // Rows go in in the order of time, so that tables and indexes are laid out as real use would leave them.
  await ledger.rows(`
    analyze gpuledger_private.offers, gpuledger_private.offer_terms;
    set local work_mem = '256MB';
    insert into gpuledger_private.offer_spans (${SPAN_COLUMNS}) select * from public.staged_spans order by valid_from;
    insert into gpuledger_private.polls (${POLL_COLUMNS}) select * from public.staged_polls order by started_at;
    drop table public.staged_spans, public.staged_polls`);
  await indexOffers(ledger.db);
}
