/** The feeds `spot-history` read EC2's log of changes to spot prices. It has one price for each type and zone. */
import type { Http } from '../../http/http.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../model/duration.ts';
import { PollError } from '../../model/errors.ts';
import type { Offer } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { type Fields, identifier, instant } from '../../model/values.ts';
import type { OfferFeed, PastContext, PastSnapshot, ReadContext } from '../collector.ts';
import { type Ec2, listItems } from './ec2.ts';
import { hasGpus, TYPE_FILTER } from './instance-types.ts';
import type { BandOf, ReadBands } from './interruptions.ts';
import { isNotSold, translatePrice } from './translate.ts';

const ACTION = 'DescribeSpotPriceHistory';
const PRODUCT = 'Linux/UNIX';
const KEPT_BY_AWS_MS = 90 * DAY_MS;

/** A large region has thousands of changes a day, and a snapshot of every offer at each would take hours to record. */
const MIN_SNAPSHOT_GAP_MS = 15 * MINUTE_MS;

const ZONE_LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

interface Change {
  atMs: number;
  /** This names the type and the zone. */
  series: string;
  /** It is null where the type is no longer sold. */
  item: Offer | Rejection | null;
}

export function spotHistoryFeed(ec2: Ec2, backfillMs: number, readBands: ReadBands): OfferFeed {
  return {
    kind: 'offers',
    hasOtherInputs: true,
    name: `spot-history-${ec2.region}`,
    maySlip: true,
    read: (context) => readLatest(context, ec2, readBands),
    past: {
      reachMs: Math.min(backfillMs, KEPT_BY_AWS_MS),
      sliceMs: 7 * DAY_MS,
      read: (context) => readSlice(context, ec2),
    },
  };
}

async function* readLatest(context: ReadContext<Offer>, ec2: Ec2, readBands: ReadBands) {
  yield* readPricesInForce(context.http, ec2, await readBands(context));
}

export async function* readPricesInForce(http: Http, ec2: Ec2, bandOf: BandOf) {
  // The hour allows for a clock that is ahead of AWS's.
  const window = { StartTime: new Date(Date.now() - HOUR_MS).toISOString() };
  const changes = await readChanges(http, ec2, window, bandOf);
  yield* itemsOf(new Map(changes.map((change) => [change.series, change])));
}

async function* readSlice(context: PastContext<Offer>, ec2: Ec2): AsyncIterable<PastSnapshot<Offer>> {
  // Of an older time, AWS could give only a part of the prices.
  const sinceMs = Math.max(+context.since, Date.now() - KEPT_BY_AWS_MS);
  const untilMs = +context.until;
  if (sinceMs >= untilMs) return;
  const window = { StartTime: new Date(sinceMs).toISOString(), EndTime: context.until.toISOString() };
  // Today's bands of interruptions say nothing of the past.
  yield* snapshotsOf(await readChanges(context.http, ec2, window, () => null), sinceMs, untilMs);
}

/** Replays the changes. One that comes too soon after a snapshot waits for the next, so no price is ever shown early. */
function* snapshotsOf(changes: Change[], sinceMs: number, untilMs: number): Iterable<PastSnapshot<Offer>> {
  const inForce = new Map<string, Change>();
  const snapshotAt = (atMs: number) => ({ at: new Date(atMs), items: itemsOf(inForce), staleAfterMs: untilMs - atMs });
  let dueMs = sinceMs;
  for (const change of changes) {
    if (change.atMs > dueMs) {
      if (inForce.size > 0) yield snapshotAt(dueMs);
      dueMs = Math.max(change.atMs, inForce.size > 0 ? dueMs + MIN_SNAPSHOT_GAP_MS : dueMs);
      if (dueMs >= untilMs) return;
    }
    inForce.set(change.series, change);
  }
  if (inForce.size > 0) yield snapshotAt(dueMs);
}

const itemsOf = (inForce: Map<string, Change>) => [...inForce.values()].flatMap(({ item }) => item ?? []);

/** Returns the changes in the window, oldest first. AWS adds the last change before it, for each type and zone. */
async function readChanges(http: Http, ec2: Ec2, window: Record<string, string>, bandOf: BandOf): Promise<Change[]> {
  const rows = listItems(http, ec2, {
    action: ACTION,
    list: 'spotPriceHistorySet',
    parameters: { 'ProductDescription.1': PRODUCT, ...window },
    // Naming the region's own zones leaves out its Local Zones, which the feed `spot` reads.
    filters: { 'availability-zone': ZONE_LETTERS.map((letter) => ec2.region + letter), 'instance-type': TYPE_FILTER },
  });
  const changes: Change[] = [];
  for await (const row of rows) {
    const change = translateRow(row, ec2.region, bandOf);
    if (change) changes.push(change);
  }
  return changes.sort((a, b) => a.atMs - b.atMs);
}

function translateRow(row: Fields, region: string, bandOf: BandOf): Change | null {
  const type = identifier(row.instanceType);
  const zoneName = identifier(row.availabilityZone);
  // Each account has its own names for the zones, but their ids are the same for all.
  const zone = identifier(row.availabilityZoneId) ?? zoneName;
  const at = instant(row.timestamp);
  // Passing over such a row would leave the price before it in force.
  if (!type || !zone || !at) {
    throw new PollError('bad_response', `${ACTION} lists a price with no type, zone or time. Check base_url.`);
  }
  const product = identifier(row.productDescription) ?? PRODUCT;
  if (!hasGpus(type) || !product.startsWith(PRODUCT)) return null;

  const details = { zone_name: zoneName, interruptions: bandOf(region, type) };
  const price = { type, market: 'list_spot', region, zone, dollars: row.spotPrice, details } as const;
  return { atMs: +at, series: `${type} ${zone}`, item: isNotSold(row.spotPrice) ? null : translatePrice(price) };
}
