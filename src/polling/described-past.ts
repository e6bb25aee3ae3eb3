/**
 * Gives a source the past of the sources that describe it. What they saw of its nodes before its own record begins is
 * recorded as its past, and is joined as any other is. Use and errors stay with the hosts, and reach the nodes by name.
 */
import type { Source } from '../collectors/source.ts';
import type { Database } from '../database/connect.ts';
import { storedBackfill } from '../ledger/backfills.ts';
import { clusterHistoryLoader } from '../ledger/cluster-history.ts';
import { hostsWithoutNode, loadBeginnings, loadHostSpans } from '../ledger/past/hosts.ts';
import { findTargets } from '../ledger/past/plan.ts';
import { PastRecorder } from '../ledger/past/recorder.ts';
import { MINUTE_MS } from '../model/duration.ts';
import { counted, someOf, utcText } from '../model/format.ts';
import { type BackfillContext, hasPast } from './backfill.ts';
import { snapshotsOfHosts } from './host-snapshots.ts';

/** Sources that start together have their first polls a moment apart, and that moment is no past. */
const SHORTEST_PAST_MS = 2 * MINUTE_MS;

/** The time that a feed lacks, and that the feeds which describe it have recorded. */
interface MissingPast {
  source: string;
  feedId: number;
  since: Date;
  until: Date;
}

export class DescribedPasts {
  readonly #sources: Source[];
  /** Finding that the hosts of some time match no node is slow, so it is done once. */
  readonly #settled = new Set<string>();

  constructor(sources: Source[]) {
    this.#sources = sources;
  }

  /** Gives whatever can be given now. Call it again later for the rest. */
  async give(context: BackfillContext): Promise<void> {
    for (const source of this.#sources) {
      const describers = this.#sources.filter(({ describes }) => describes === source.name);
      if (describers.length === 0 || !(await haveReadTheirPasts(context.db, [source, ...describers]))) continue;
      for (const missing of await missingPastsOf(context.db, source.name)) {
        const id = JSON.stringify(missing);
        if (!this.#settled.has(id) && (await fill(context, missing))) this.#settled.add(id);
      }
    }
  }
}

/** A time is given only once, so it must have the hosts of all the sources. A source's own past comes before that. */
async function haveReadTheirPasts(db: Database, sources: Source[]): Promise<boolean> {
  for (const { name, feeds } of sources) {
    if (!feeds.some((feed) => feed.kind === 'clusters' && hasPast(feed))) continue;
    // Only a source's first feed reads its past, and it has stopped doing so if its filters have changed.
    for (const { feed } of await findTargets(db, name, 'clusters', 'poll')) {
      if (feed.in_service && !(await storedBackfill(db, feed.id))?.finished_at) return false;
    }
  }
  return true;
}

async function missingPastsOf(db: Database, source: string): Promise<MissingPast[]> {
  const { own, described } = await loadBeginnings(db, source);
  if (!own || !described || +own - +described < SHORTEST_PAST_MS) return [];
  const polled = (await findTargets(db, source, 'clusters', 'poll')).filter(({ firstAt }) => firstAt);
  return polled.map(({ feed }) => ({ source, feedId: feed.id, since: described, until: own }));
}

/** Returns false if it was interrupted, or if another process came first. */
async function fill({ db, aside, log, signal }: BackfillContext, missing: MissingPast): Promise<boolean> {
  const { source, feedId, since, until } = missing;
  const spans = await loadHostSpans(db, feedId, since, until);
  const firstMs = spans.reduce((earliestMs, span) => Math.min(earliestMs, span.since_ms), +until);
  if (+until - firstMs < SHORTEST_PAST_MS) return true;

  const leftOut = await hostsWithoutNode(db, feedId, until);
  // The hosts' states have been decided, so no grace period comes into it.
  const recorder = await PastRecorder.open(db, feedId, clusterHistoryLoader(0));
  if (!recorder) return false;
  for (const snapshot of snapshotsOfHosts(spans)) {
    recorder.add(snapshot);
    if (!recorder.isSaveDue) continue;
    if (signal.aborted || !(await recorder.save())) return false;
  }
  if (!(await recorder.join(aside))) return false;

  const nodes = counted(new Set(spans.map(({ node_key }) => node_key)).size, 'node');
  const from = utcText(new Date(firstMs));
  log.info({ source }, `${source} has been given the past of ${nodes} from ${from}, by what describes it.`);
  if (leftOut.length > 0) {
    log.warn(
      { source },
      `That past lacks the hosts that match no node in the first poll of ${source}: ${someOf(leftOut)}.`,
    );
  }
  return true;
}
