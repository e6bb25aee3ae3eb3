/**
 * Loads the simulated market's offers in bulk. The Recorder looks at every offer in every poll, which would take a
 * quarter of an hour for a year. This looks only at what changed, and must write the same rows: check.ts compares them.
 */
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { startFeed } from '../../src/ledger/feeds.ts';
import { columnsDigest, offerKey, termsKey } from '../../src/ledger/keys.ts';
import { Labeller } from '../../src/ledger/labeller.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { pollsOf } from './simulation.ts';
import { feedNameOf, SOURCES } from './sources.ts';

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
    this.terms.set(keys[1], { key: keys[1], columns_digest: columnsDigest(terms), ...terms });
    return keys;
  }
}

async function copyLines({ db }, table, chunks) {
  await pipeline(Readable.from(chunks), await db.$client.unsafe(`copy ${table} from stdin`).writable());
}

/** Stages the source's spans and polls, and stores the rest by the function that stores a poll. */
async function loadSource(ledger, source, startMs, untilMs) {
  const id = await startFeed(ledger.db, feedNameOf(source));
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

  const [feed] = await ledger.column('select to_jsonb(feeds) from gpuledger_private.feeds where id = $1', id);
  const changes = {
    feed: {
      ...feed,
      last_snapshot_at: timeText(rows.lastSnapshotMs),
      fresh_since: timeText(rows.freshSinceMs),
      fresh_until: timeText(rows.freshUntilMs),
    },
    coverage: rows.coverage,
    offers: rows.offers,
    offer_terms: [...rows.terms.values()],
    ...rows.labeller.takeRows(),
  };
  const [isSaved] = await ledger.column('select gpuledger_private.save_changes($1::jsonb)', JSON.stringify(changes));
  if (!isSaved) throw new Error(`Another writer has changed the feed of ${source.name}.`);
}

/** The ledger must not hold these sources yet. What is derived from spans has to be rebuilt afterwards. */
export async function loadMarketOffers(ledger, startMs, untilMs) {
  await ledger.rows(`
    create unlogged table public.staged_spans as select ${SPAN_COLUMNS} from gpuledger_private.offer_spans limit 0;
    create unlogged table public.staged_polls as select ${POLL_COLUMNS} from gpuledger_private.polls limit 0`);
  for (const source of SOURCES) await loadSource(ledger, source, startMs, untilMs);
  // Rows go in in the order of time, so that tables and indexes are laid out as real use would leave them.
  await ledger.rows(`
    analyze gpuledger_private.offers, gpuledger_private.offer_terms;
    set local work_mem = '256MB';
    insert into gpuledger_private.offer_spans (${SPAN_COLUMNS}) select * from public.staged_spans order by valid_from;
    insert into gpuledger_private.polls (${POLL_COLUMNS}) select * from public.staged_polls order by started_at;
    drop table public.staged_spans, public.staged_polls`);
}
