/** Reads the files of an import as a series of snapshots, checked and in order of time. */
import { Cells } from '../mapping/cells/cells.ts';
import { readTimes } from '../mapping/rows/time.ts';
import type { Mapping } from '../mapping/schema.ts';
import { type Aliases, Catalogue } from '../model/catalogue/catalogue.ts';
import { formatDuration, HOUR_MS } from '../model/duration.ts';
import { UserError } from '../model/errors.ts';
import { counted } from '../model/format.ts';
import { addToGroup } from '../model/groups.ts';
import { checkAbsences } from './absences.ts';
import { readChangeLog, refuseChangeLog, refuseOfferLog } from './change-log.ts';
import { readFiles } from './files.ts';
import type { Layout, Listing, RowReader, RowsAtTime } from './layout.ts';
import { joinBursts, joinRuns, remarksOnRuns } from './scraper-runs.ts';
import { defaultStaleAfterMs } from './spacing.ts';
import { readSpans } from './spans.ts';
import { type Timeline, withWholeMoment } from './timeline.ts';

/** How long gpuledger's own list of what there is now holds, if it is the only snapshot. */
const OWN_SNAPSHOT_MS = HOUR_MS;

export interface ReadOptions {
  /** Its kind is that of the layout. */
  mapping?: Omit<Mapping, 'kind'>;
  encoding?: string;
  /** How long a snapshot holds. In a log of changes, that applies only to the last. */
  staleAfterMs?: number;
  /** True if the file is a log of changes. If it is not given, a file of replicas that looks like one is refused. */
  changes?: boolean;
  /** True if a cluster with no `replicas_wanted` grows and shrinks on purpose. */
  autoscaled?: boolean;
  /** The aliases serve to check a file that is already known to be bad, and so never reaches the ledger's catalogue. */
  aliases?: Aliases;
}

interface FileSnapshot<Item> extends Listing<Item> {
  at: Date;
  staleAfterMs: number;
  /** The number of rows that have the snapshot's own time. */
  rowCount: number;
}

export interface Archive<Item> {
  rowCount: number;
  /** The number of rows that have the first time. */
  firstRowCount: number;
  /** The times of the snapshots are in rising order. */
  timesMs: number[];
  isChangeLog: boolean;
  /**
   * Makes the snapshots one at a time, so that a large file is never in memory as objects. After a bad row it only
   * checks the rest, and then throws. A log or a file of spans lists only what changes, but the first snapshot that is
   * later than `heldUntil` is always whole.
   */
  snapshots(catalogue: Catalogue, heldUntil?: Date | null): Iterable<FileSnapshot<Item>>;
  /** Returns the period in which the rows of a time hold unchanged, if the file itself says that they outlast it. */
  statedPeriodAround(at: Date): { since: Date; until: Date } | undefined;
  /** Sentences that say what was assumed or passed over. */
  remarks: string[];
}

export async function readArchive<Item>(
  paths: string[],
  layout: Layout<Item>,
  options: ReadOptions,
  onRows: (count: number) => void,
): Promise<Archive<Item>> {
  const mapping = { ...options.mapping, kind: layout.feed };
  const { sheet, remarks, usedSavedTime, isPlainCsv } = await readFiles(paths, mapping, options, onRows);
  const { badRows, emptyAnswers } = sheet;
  const rowCount = sheet.rowCount - emptyAnswers.size;
  if (rowCount === 0) throw new UserError(`There are no rows${mapping.where ? ' that "where" keeps' : ''}.`);

  const cells = new Cells(sheet, mapping.decimal);
  const reader = layout.prepare(cells, options);
  const { timeOf, usedZone } = readTimes(cells, 'time', mapping, Date.now());
  const endOf = readTimes(cells, 'valid_to', mapping, Number.POSITIVE_INFINITY).timeOf;
  const rowsByTime = new Map<number, number[]>();
  cells.forEachGoodRow(sheet.rows(), (row) => {
    const timeMs = timeOf(row) ?? cells.fail('time', 'it is empty.');
    if ((endOf(row) ?? timeMs) < timeMs) cells.fail('valid_to', 'it is before the time.');
    addToGroup(rowsByTime, timeMs, row);
  });
  for (const row of emptyAnswers) {
    const timeMs = timeOf(row);
    if (timeMs && !rowsByTime.has(timeMs)) rowsByTime.set(timeMs, []);
  }
  const times = [...rowsByTime].map(([timeMs, rows]) => ({ timeMs, rows })).sort((a, b) => a.timeMs - b.timeMs);
  if (badRows.count > 0) {
    const read = reader.open(new Catalogue(options.aliases));
    for (const { rows } of times) read(rows);
    badRows.throwIfAny();
  }

  const isChangeLog = !cells.has('valid_to') && (options.changes ?? cells.has('event'));
  function readTimeline(): Timeline {
    const { staleAfterMs } = options;
    if (cells.has('valid_to')) return readSpans(times, endOf, staleAfterMs);
    if (!isChangeLog) {
      const isLoneOutput = usedSavedTime && times.length === 1;
      // A source may already hold a plain file, whose times must then be grouped as they were: by provider alone.
      const ownReader = isPlainCsv ? { ...reader, identitiesIn: undefined } : reader;
      return readSnapshots(times, ownReader, options, isLoneOutput ? OWN_SNAPSHOT_MS : undefined);
    }
    const eventOf = cells.text('event');
    const noun = layout.feed === 'offers' ? 'offer' : 'replica';
    return readChangeLog(times, {
      noun,
      keyOf: reader.findKeys(times),
      isEnd: (row) => eventOf(row) === 'delisted',
      staleAfterMs,
    });
  }
  const { moments, rowsOfEach, statedUntilMs, remarks: timelineRemarks } = readTimeline();
  badRows.throwIfAny();
  if (moments.length === 0) throw new UserError('No row holds for any time.');
  if (usedZone) remarks.push(`Times with no offset were read as ${mapping.time_zone ?? 'UTC'} (--time-zone).`);
  remarks.push(...timelineRemarks);
  if (reader.replicaColumns && cells.has('valid_to') && !cells.has('replicas_wanted') && !options.autoscaled)
    remarks.push('There is no column replicas_wanted, so a replica that is not listed costs no uptime.');

  function* snapshots(catalogue: Catalogue, heldUntil?: Date | null) {
    const read = reader.open(catalogue);
    const firstNewIndex = heldUntil ? moments.findIndex(({ timeMs }) => timeMs > +heldUntil) : 0;
    let index = 0;
    for (const { rows, ended } of withWholeMoment(rowsOfEach(), firstNewIndex)) {
      const moment = moments[index++];
      const listing = read(rows, ended);
      if (moment && badRows.count === 0)
        yield { at: new Date(moment.timeMs), staleAfterMs: moment.holdsMs, rowCount: moment.rowCount, ...listing };
    }
    badRows.throwIfAny();
  }
  function statedPeriodAround(at: Date) {
    const moment = moments.findLast(({ timeMs }) => timeMs <= +at);
    if (!moment || !statedUntilMs) return undefined;
    const untilMs = Math.min(moment.timeMs + moment.holdsMs, statedUntilMs);
    return untilMs > +at ? { since: new Date(moment.timeMs), until: new Date(untilMs) } : undefined;
  }
  const timesMs = moments.map(({ timeMs }) => timeMs);
  const firstRowCount = moments[0]?.rowCount ?? 0;
  return { rowCount, firstRowCount, timesMs, isChangeLog, snapshots, statedPeriodAround, remarks };
}

/** Reads a file that lists everything at each of its times. `assumedMs` is how long they hold if the user does not say. */
function readSnapshots(
  times: RowsAtTime[],
  reader: RowReader<unknown>,
  options: ReadOptions,
  assumedMs: number | undefined,
): Timeline {
  const { providerOf, identitiesIn, replicaColumns } = reader;
  const bursts = identitiesIn ? joinBursts(times, identitiesIn) : times;
  const runs = providerOf ? joinRuns(bursts, providerOf, options.staleAfterMs) : bursts;
  const remarks = providerOf ? remarksOnRuns(runs, providerOf, times.length) : [];
  const rowsByTime = runs.map(({ rows }) => rows);
  if (identitiesIn && options.changes === undefined) refuseOfferLog(rowsByTime, identitiesIn);
  if (replicaColumns && options.changes === undefined) refuseChangeLog(rowsByTime, replicaColumns);
  if (replicaColumns && !options.autoscaled) remarks.push(...checkAbsences(runs, replicaColumns));

  const empty = runs.filter(({ rows }) => rows.length === 0).map(({ timeMs }) => new Date(timeMs).toJSON());
  if (empty.length > 0)
    remarks.push(
      `Everything is taken for gone at ${counted(empty.length, 'time')} with no rows, beginning with ${empty[0]}.`,
    );

  const holdsMs = options.staleAfterMs ?? assumedMs ?? defaultStaleAfterMs(runs.map(({ timeMs }) => timeMs));
  const reason = assumedMs ? '' : ': three times the median spacing';
  if (!options.staleAfterMs)
    remarks.push(`A snapshot holds for ${formatDuration(holdsMs)} at most${reason} (--stale-after).`);
  const moments = runs.map(({ timeMs, rows }) => ({ timeMs, holdsMs, rowCount: rows.length }));
  return { moments, rowsOfEach: () => runs, remarks };
}
