/** EC2 does not say what a machine costs, so its price is looked up: on demand by region, and for spot by zone. */
import type { Http } from '../../http/http.ts';
import { HOUR_MS } from '../../model/duration.ts';
import type { Offer } from '../../model/offer.ts';
import { isRejection, type Rejection } from '../../model/snapshot.ts';
import { fields } from '../../model/values.ts';
import { LOOKUP_FAILED, type Machine } from '../instances.ts';
import { lookUpPrices } from '../machine-lists.ts';
import type { Ec2 } from './ec2.ts';
import { readOnDemand } from './on-demand.ts';
import { chooseRegions } from './regions.ts';
import { readPricesInForce } from './spot-history.ts';

export interface PricedAs {
  type: string;
  zone: string;
  isSpot: boolean;
}

/** Spot prices move on the hour, so a list is kept until the hour is over. */
const currentHour = () => Math.floor(Date.now() / HOUR_MS);

export class MachinePrices {
  readonly #lists = new Map<string, { hour: number; offers: Offer[] }>();

  /** Reads the lists that the machines of one region need, and returns the function that gives each its price. */
  async lookUp(http: Http, ec2: Ec2, machines: PricedAs[]) {
    const read = (isSpot: boolean) =>
      machines.some((machine) => machine.isSpot === isSpot) ? lookUpPrices(this.#list(http, ec2, isSpot)) : undefined;
    const onDemand = await read(false);
    const spot = await read(true);

    function priceOf({ type, zone, isSpot }: PricedAs): Machine['pricePerHour'] {
      const offers = (isSpot ? spot : onDemand)?.prices;
      if (!offers) return LOOKUP_FAILED;
      const isInZone = ({ terms }: Offer) => !isSpot || fields(JSON.parse(terms.details)).zone_name === zone;
      return offers.find((offer) => offer.cloud_id === type && isInZone(offer))?.price_per_hour ?? null;
    }
    return { priceOf, warnings: [onDemand, spot].flatMap((lookup) => lookup?.warnings ?? []) };
  }

  async #list(http: Http, ec2: Ec2, isSpot: boolean): Promise<Offer[]> {
    const key = `${ec2.region} ${isSpot}`;
    const hour = currentHour();
    const kept = this.#lists.get(key);
    if (kept?.hour === hour) return kept.offers;

    const items: AsyncIterable<Offer | Rejection> = isSpot
      ? readPricesInForce(http, ec2, () => null)
      : readOnDemand({ http, lastKnown: async () => [] }, chooseRegions([ec2.region]));
    const offers: Offer[] = [];
    for await (const item of items) if (!isRejection(item)) offers.push(item);
    this.#lists.set(key, { hour, offers });
    return offers;
  }
}
