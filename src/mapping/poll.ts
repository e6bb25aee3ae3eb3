/** Takes the answers of one poll through a mapping, to offers or clusters. A bad row is rejected, and spoils no other. */
import { Readable } from 'node:stream';
import { max } from 'd3-array';
import { MAX_ITEMS } from '../http/limits.ts';
import { Catalogue } from '../model/catalogue/catalogue.ts';
import type { Cluster, KnownReplica } from '../model/cluster.ts';
import { DAY_MS } from '../model/duration.ts';
import { messageOf, PollError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import type { Offer } from '../model/offer.ts';
import type { Rejection } from '../model/snapshot.ts';
import { asPollError, type Body } from './answer.ts';
import type { RowProblem } from './cells/bad-rows.ts';
import { Cells, type Getter } from './cells/cells.ts';
import { Sheet } from './cells/sheet.ts';
import { FieldsError } from './errors.ts';
import { failIfOffersLostField, failIfReplicasLostField } from './lost-fields.ts';
import { Mapper } from './mapper.ts';
import { Plan } from './plan.ts';
import { offerReader } from './rows/offers.ts';
import { type ClusterOptions, clusterReader } from './rows/replicas.ts';
import { readTimes } from './rows/time.ts';
import type { Sample } from './sample.ts';
import { type Mapping, mistakesIn } from './schema.ts';

type Bodies = Iterable<Body> | AsyncIterable<Body>;

export interface Mapped<Item> {
  items: Item[];
  rejected: Rejection[];
  /** The newest time in the data, if it has any. */
  time: Date | null;
}

const OUTDATED_ROW =
  'A row is older than the newest of its list by stale_after or more, so it is not current. ' +
  'If such rows still hold, raise stale_after, or give the mapping no time.';

/** A source has no `map` yet, so a dry run can suggest one from what was answered. */
export class UnmappedError extends PollError {
  readonly mapping: Mapping;
  readonly sample: Sample;

  constructor(message: string, mapping: Mapping, sample: Sample) {
    super('bad_response', message);
    this.mapping = mapping;
    this.sample = sample;
  }
}

export async function mapOffers(
  mapping: Mapping,
  bodies: Bodies,
  lastKnown: () => Promise<Offer[]>,
): Promise<Mapped<Offer>> {
  const poll = await readPoll({ ...mapping, kind: 'offers' }, bodies);
  const offerOf = offerReader(poll.cells);
  const catalogue = new Catalogue();
  const read: { row: number; offer: Offer }[] = [];
  for (const column of mapping.required ?? []) {
    const cellOf = poll.cells.text(column);
    poll.cells.forEachGoodRow(poll.rows, (row) => cellOf(row) ?? poll.cells.fail(column, 'it is empty.'));
  }
  poll.cells.forEachGoodRow(poll.rows, (row) => read.push({ row, offer: offerOf(row, catalogue) }));
  const newest = newestOf(
    read,
    ({ offer }) => offer.identity,
    ({ row }) => poll.timeOf(row),
  );
  const items = newest.filter(({ row }) => !poll.isOutdated(row)).map(({ offer }) => offer);
  if (!mapping.readsOnlyMapped) failIfOffersLostField(poll.cells, items, await lastKnown());

  const rejected = poll.rejections(poll.cells.identifier('cloud_id'));
  const nameless = rejected.find(({ id }) => id === null);
  if (nameless) {
    // That item could be any of the offers that are missing.
    const present = new Set(items.map(({ identity }) => identity));
    const missing = (await lastKnown()).filter(({ identity }) => !present.has(identity));
    const ids = new Set(missing.map(({ cloud_id }) => cloud_id));
    for (const { id } of rejected) ids.delete(id);
    for (const id of ids) rejected.push({ id, kind: 'rejected', reason: nameless.reason });
  }
  for (const { row, offer } of newest.filter(({ row }) => poll.isOutdated(row))) {
    const item = poll.cells.sheet.items?.[row];
    rejected.push({ id: offer.cloud_id, kind: 'rejected', reason: OUTDATED_ROW, isExpected: true, item });
  }
  return { items, rejected, time: poll.time };
}

export async function mapClusters(
  mapping: Mapping,
  bodies: Bodies,
  lastKnown: () => Promise<KnownReplica[]>,
  options: ClusterOptions = {},
): Promise<Mapped<Cluster>> {
  const poll = await readPoll({ ...mapping, kind: 'replicas' }, bodies);
  // By default, as with a pool of nodes, nothing is missing from a cluster whose size nobody has stated.
  const { open, replicaColumns } = clusterReader(poll.cells, {
    autoscaled: true,
    ...options,
    whyUnknown: (row) => (poll.isOutdated(row) ? OUTDATED_ROW : undefined),
  });
  const read = open(new Catalogue());
  const { items: clusters } = read(newestOf(poll.rows, replicaColumns.replicaOf, poll.timeOf));
  failIfReplicasLostField(poll.cells, clusters, await lastKnown());

  const rejected = poll.rejections(replicaColumns.clusterIdOf);
  const rejectedById = groupBy(rejected, ({ id }) => id);
  const countFor = (id: string | null) => rejectedById.get(id)?.length ?? 0;
  const items = clusters
    .filter(({ replicas }) => replicas?.length)
    .map((cluster) => ({ ...cluster, rejected_replicas: countFor(cluster.cluster_id) + countFor(null) }));
  return { items, rejected, time: poll.time };
}

async function readPoll(mapping: Mapping, bodies: Bodies) {
  const sheet = new Sheet(MAX_ITEMS);
  const problems: RowProblem[] = [];
  sheet.items = [];
  sheet.badRows.onBadRow = (problem) => problems.push(problem);
  await fillSheet(sheet, mapping, bodies);

  const cells = new Cells(sheet, mapping.decimal);
  // The date of a zone in the east begins before it does in UTC.
  const { timeOf } = readTimes(cells, 'time', mapping, Date.now() + DAY_MS);
  const rows = [...sheet.rows()];
  const hasTime = Boolean(mapping.map?.time);
  cells.forEachGoodRow(hasTime ? rows : [], (row) => timeOf(row) ?? cells.fail('time', 'it is empty.'));
  const newestMs = max([...rows, ...sheet.emptyAnswers], timeOf);
  function isOutdated(row: number): boolean {
    const timeMs = timeOf(row);
    return timeMs !== null && (newestMs ?? timeMs) - timeMs >= (mapping.staleAfterMs ?? Number.POSITIVE_INFINITY);
  }

  const rejections = (idOf: Getter<string>): Rejection[] =>
    problems
      .sort((a, b) => a.row - b.row)
      .map((problem) => ({
        id: idOf(problem.row),
        kind: 'rejected',
        reason: sheet.badRows.describe(problem),
        item: sheet.items?.[problem.row],
        expression: problem.column === 'where' ? mapping.where : mapping.map?.[problem.column ?? ''],
      }));
  return { cells, rows, timeOf, isOutdated, rejections, time: newestMs ? new Date(newestMs) : null };
}

async function fillSheet(sheet: Sheet, mapping: Mapping, bodies: Bodies): Promise<void> {
  const [mistake] = mistakesIn(mapping);
  if (mistake) throw new PollError('bad_response', `${mistake.path.join('.')} ${mistake.message}`);
  const mapper = new Mapper(new Plan(mapping, { isHistory: false }), sheet);
  let name: string | undefined;
  try {
    for await (const body of bodies) {
      const origin = { ...body, isOneOfSeveral: name !== undefined };
      name = body.name;
      await mapper.addText(body.text.replace(/^\uFEFF/, ''), Readable.from([]), origin);
    }
    mapper.finish();
  } catch (error) {
    const failure = asPollError(error, `${name}: `);
    const isUnmapped = error instanceof FieldsError && Object.keys(mapping.map ?? {}).length === 0;
    throw isUnmapped ? new UnmappedError(messageOf(failure), mapping, error.sample) : failure;
  }
}

/** A file that only grows lists one thing at many times. This keeps the entries of the newest time for each. */
function newestOf<Entry>(
  entries: Entry[],
  keyOf: (entry: Entry) => string,
  timeOf: (entry: Entry) => number | null,
): Entry[] {
  return [...groupBy(entries, keyOf).values()].flatMap((group) => {
    const newestMs = max(group, timeOf) ?? null;
    return group.filter((entry) => timeOf(entry) === newestMs);
  });
}
