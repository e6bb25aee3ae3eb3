/** The feed `spot` reads the file behind AWS's page of spot prices. It has one price for each type and region. */
import type { Offer } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { type Fields, fields, identifier, listOfFields } from '../../model/values.ts';
import { requireSome } from '../answers.ts';
import type { ReadContext } from '../collector.ts';
import { hasGpus } from './instance-types.ts';
import type { BandOf, ReadBands } from './interruptions.ts';
import { type RegionChoice, regionsToRead, rejectRegion } from './regions.ts';
import { isNotSold, translatePrice } from './translate.ts';

const ORIGIN = 'https://website.spot.ec2.aws.a2z.com';
const PATH = '/spot.json';

export async function* readSpot(context: ReadContext<Offer>, regions: RegionChoice, readBands: ReadBands) {
  const sizesByRegion = gpuSizesIn(await context.http.getJson(PATH, { origin: ORIGIN }));
  requireSome([...sizesByRegion.values()].flat(), `${PATH} lists no hourly price of a GPU`);
  const bandOf = await readBands(context);
  const known = await context.lastKnown();

  for (const region of regionsToRead(regions, sizesByRegion.keys(), known)) {
    const sizes = sizesByRegion.get(region);
    if (sizes) yield* sizes.flatMap((size) => translateSize(size, region, bandOf));
    else yield* rejectRegion(region, known, `${PATH} has no region ${region}.`);
  }
}

/** The file's group `gpuCurrentGen` has other chips too, so the GPUs are found by their names, in any group. */
function gpuSizesIn(file: unknown): Map<string, Fields[]> {
  const { rate, regions } = fields(fields(file).config);
  const sizesByRegion = new Map<string, Fields[]>();
  for (const { region, instanceTypes } of rate === 'perhr' ? listOfFields(regions) : []) {
    const code = identifier(region);
    const sizes = listOfFields(instanceTypes).flatMap((group) => listOfFields(group.sizes));
    if (!code || sizes.length === 0) continue;
    const gpuSizes = sizes.filter(({ size }) => hasGpus(identifier(size) ?? ''));
    sizesByRegion.set(code, [...(sizesByRegion.get(code) ?? []), ...gpuSizes]);
  }
  return sizesByRegion;
}

function translateSize({ size, valueColumns }: Fields, region: string, bandOf: BandOf): Offer | Rejection | [] {
  const type = identifier(size) ?? '';
  const dollars = fields(listOfFields(valueColumns).find(({ name }) => name === 'linux')?.prices).USD;
  if (isNotSold(dollars)) return [];
  const details = { interruptions: bandOf(region, type) };
  return translatePrice({ type, market: 'list_spot', region, dollars, details });
}
