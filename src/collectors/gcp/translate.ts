/** Adds up each machine's price from those of its parts, in one region and one market. */

import { sharedValue } from '../../model/groups.ts';
import { identityText, makeOffer, type Offer } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { positive } from '../../model/values.ts';
import { ATTACHED_GPU, type ListMarket, type Machine, SERIES, type Series } from './machines.ts';
import { LOCAL_SSD, type PartPrice } from './parts.ts';
import { countryOf } from './regions.ts';

/** Disks are priced by the month, which Google counts as this many hours. */
const HOURS_PER_MONTH = 730;

/** Rejections that concern no stored offer share this id, so that together they count as one unknown product. */
const NOT_RECORDED = 'other machines';

export interface Choice {
  /** The default is every region. */
  regions?: string[];
  /** Also price a machine where it is not known to be sold. */
  allPricedRegions: boolean;
}

/** The prices of all the parts in one region and one market. */
interface PriceList {
  region: string;
  market: ListMarket;
  prices: PartPrice[];
}

interface Ingredient {
  /** Any of these names. */
  parts: string[];
  unit: string;
  quantity: number;
}

function ingredientsOf({ gpuParts, family }: Series, machine: Machine): Ingredient[] {
  const gpus = { parts: gpuParts, unit: 'h', quantity: machine.gpus };
  if (!family) return [gpus];
  return [
    gpus,
    { parts: [`${family} Instance Core`], unit: 'h', quantity: machine.vcpus },
    { parts: [`${family} Instance Ram`], unit: 'GiBy.h', quantity: machine.memoryGib },
    { parts: [LOCAL_SSD], unit: 'GiBy.mo', quantity: machine.ssdGib / HOURS_PER_MONTH },
  ].filter(({ quantity }) => quantity > 0);
}

const KNOWN_PARTS = new Set(
  SERIES.flatMap((series) => series.machines.flatMap((machine) => ingredientsOf(series, machine))).flatMap(
    ({ parts }) => parts,
  ),
);

/** Few of the catalogue's prices are of any use here. Those of unknown GPUs are kept so that they can be reported. */
export const isOfUse = ({ part, isGpu }: PartPrice): boolean =>
  KNOWN_PARTS.has(part) || (isGpu && !ATTACHED_GPU.test(part));

/** `known` are the offers that the feed has stored. */
export function priceMachines(prices: PartPrice[], choice: Choice, known: Offer[]): (Offer | Rejection)[] {
  const lists = priceListsOf(prices).filter(({ region }) => choice.regions?.includes(region) ?? true);
  const stored = new Set(known.map(({ identity }) => identity));
  const items = lists.flatMap((list) =>
    SERIES.flatMap((series) =>
      series.machines
        .filter((machine) => isSold(series, machine, list, choice))
        .map((machine) => priceMachine(series, machine, list, stored)),
    ),
  );
  return [...items, ...rejectUnknownGpus(lists)];
}

function priceListsOf(prices: PartPrice[]): PriceList[] {
  const lists = new Map<string, PriceList>();
  for (const price of prices) {
    for (const region of price.regions) {
      const key = `${region} ${price.market}`;
      const list = lists.get(key) ?? { region, market: price.market, prices: [] };
      list.prices.push(price);
      lists.set(key, list);
    }
  }
  return [...lists.values()];
}

/** A machine whose GPU has no price is not on offer. If only another of its parts has none, something is amiss. */
function isSold(series: Series, machine: Machine, { region, market, prices }: PriceList, choice: Choice): boolean {
  if (machine.isSpotOnly && market !== 'list_spot') return false;
  if (!choice.allPricedRegions && !(machine.regions ?? series.regions).includes(region)) return false;
  return prices.some(({ part }) => series.gpuParts.includes(part));
}

function priceMachine(series: Series, machine: Machine, list: PriceList, stored: Set<string>): Offer | Rejection {
  const { region, market } = list;
  // Stored history depends on these fields, so they must not change.
  const identity = { machine: machine.name, region, market };
  let nanodollars = 0;
  for (const ingredient of ingredientsOf(series, machine)) {
    const unitPrice = unitPriceOf(ingredient, list.prices);
    if (unitPrice === null) {
      // Without one of its parts, the machine would look like a bargain.
      const lack = `"${ingredient.parts[0]}" has no usable price there, or has two`;
      const reason = `${series.name} has no ${market} price in ${region}: ${lack}.`;
      return { id: stored.has(identityText(identity)) ? machine.name : NOT_RECORDED, kind: 'rejected', reason };
    }
    nanodollars += ingredient.quantity * unitPrice;
  }
  return makeOffer({
    identity,
    provider: 'gcp',
    cloud_id: machine.name,
    gpu: { name: series.gpu },
    gpu_count: machine.gpus,
    market,
    region,
    country: countryOf(region),
    price_per_hour: positive(nanodollars / 1e9),
    currency: 'USD',
    vcpus: machine.vcpus,
    memory_gb: machine.memoryGib,
    disk_gb: machine.ssdGib || null,
  });
}

/** Returns null unless the part has a price in the right unit, on which all its SKUs agree. */
function unitPriceOf({ parts, unit }: Ingredient, prices: PartPrice[]): number | null {
  const fitting = prices.filter(({ part }) => parts.includes(part));
  return sharedValue(fitting.map((price) => (price.unit === unit ? price.nanodollars : null)));
}

function rejectUnknownGpus(lists: PriceList[]): Rejection[] {
  const parts = new Set(lists.flatMap(({ prices }) => prices.map(({ part }) => part)));
  return [...parts]
    .filter((part) => !KNOWN_PARTS.has(part))
    .map((part) => ({
      id: NOT_RECORDED,
      kind: 'rejected',
      reason: `The machines with ${JSON.stringify(part)} are not known. Look for a newer gpuledger.`,
    }));
}
