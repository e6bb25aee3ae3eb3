/** The feed `list` reads the files behind AWS's page of on-demand prices, of which each region has one. */
import type { Http } from '../../http/http.ts';
import { StatusError } from '../../http/status-error.ts';
import { PollError } from '../../model/errors.ts';
import type { Offer } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { type Fields, fields, identifier, positive, text } from '../../model/values.ts';
import { requireSome } from '../answers.ts';
import type { ReadContext } from '../collector.ts';
import { rejectOffer } from '../offers.ts';
import { hasGpus } from './instance-types.ts';
import { type RegionChoice, regionsToRead, rejectRegion } from './regions.ts';
import { isNotSold, translatePrice } from './translate.ts';

const LOCATIONS = '/locations/1.0/aws/current/locations.json';
const PRICES = '/pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel';
const ADVICE = 'Check regions and base_url, or look for a newer gpuledger.';

export async function* readOnDemand({ http, lastKnown }: ReadContext<Offer>, regions: RegionChoice) {
  const known = await lastKnown();
  const names = await readRegionNames(http, regions);
  const items: (Offer | Rejection)[] = [];
  const unpriced: Rejection[] = [];
  for (const region of regionsToRead(regions, names.keys(), known)) {
    const name = names.get(region);
    const rows = name && (await readRows(http, name));
    if (rows) items.push(...rows.flatMap((row) => translateRow(row, region)));
    else unpriced.push(...rejectRegion(region, known, `AWS has no file of on-demand prices for ${region}.`));
  }
  yield* requireSome(items, 'AWS lists no on-demand price of a GPU in these regions', ADVICE);
  yield* unpriced;
}

/** A region's file is found by its name, such as `EU (Stockholm)`. This returns the names by their codes. */
async function readRegionNames(http: Http, regions: RegionChoice): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  const locations = Object.entries(fields(await http.getJson(LOCATIONS)));
  for (const [key, location] of locations) {
    const code = identifier(fields(location).code);
    const name = identifier(key);
    if (code && name && regions.includes(code)) names.set(code, name);
  }
  const unknown = regions.named?.find((code) => !names.has(code));
  if (unknown) throw new PollError('not_found', `${LOCATIONS} has no region ${unknown}. ${ADVICE}`);
  return names;
}

/** Returns null if there is no such file, as AWS may name a region before it has prices. */
async function readRows(http: Http, name: string): Promise<Fields[] | null> {
  const path = `${PRICES}/${encodeURIComponent(name)}/Linux/index.json`;
  let file: Fields;
  try {
    file = fields(await http.getJson(path, { isDiscardedAfterUse: true }));
  } catch (error) {
    // A file server of AWS may also answer 403 for a file that it does not have.
    if (error instanceof StatusError && [403, 404].includes(error.status)) return null;
    throw error;
  }
  const isInDollars = fields(file.manifest).currencyCode === 'USD';
  const rows = isInDollars ? Object.values(fields(fields(file.regions)[name])) : [];
  // Even a region with no GPUs has other types.
  return requireSome(rows.map(fields), `The file of ${name} lists no price in dollars`);
}

function translateRow(row: Fields, region: string): Offer | Rejection | [] {
  const type = identifier(row['Instance Type']);
  const isGpuRow = row['Instance Family'] === 'GPU instance' || hasGpus(type ?? '');
  if (!isGpuRow || isNotSold(row.price)) return [];
  if (!type) return rejectOffer(null, { 'Instance Type': type });

  return translatePrice({
    type,
    market: 'list',
    region,
    dollars: row.price,
    vcpus: positive(row.vCPU),
    memory_gb: positive(/^([\d.]+) GiB$/.exec(text(row.Memory) ?? '')?.[1]),
    disk_gb: diskGb(text(row.Storage) ?? ''),
    details: { network: text(row['Network Performance']) },
  });
}

/** Reads the local disks from text such as `8 x 3840 GB SSD`, `4 X 940 NVMe SSD` or `900 GB NVMe SSD`. */
function diskGb(storage: string): number | null {
  const [, disks = 1, sizeGb] = /^(?:(\d+) ?x ?)?(\d+) (?:GB )?(?:NVMe )?SSD$/i.exec(storage) ?? [];
  return positive(Number(disks) * Number(sizeGb));
}
