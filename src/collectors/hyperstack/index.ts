import { explanationIn } from '../../http/explanation.ts';
import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { isRejection } from '../../model/snapshot.ts';
import { fields } from '../../model/values.ts';
import { getList, requireList } from '../answers.ts';
import { defineCollector } from '../collector.ts';
import { offersAndInstances, offersAndInstancesSettings } from '../instances.ts';
import { MACHINES } from './machines.ts';
import { PRICEBOOK, translateFlavor } from './translate.ts';

const FLAVORS = '/v1/core/flavors';

async function readFlavors(http: Http): Promise<unknown[]> {
  const answer = await http.getJson(FLAVORS);
  const { status, data } = fields(answer);
  if (status === false) throw new PollError('bad_response', `${FLAVORS} reports an error${explanationIn(answer)}.`);
  return requireList(data, answer, `The answer of ${FLAVORS}`).flatMap((group) =>
    requireList(fields(group).flavors, group, `A group of ${FLAVORS}`),
  );
}

async function* readOffers(http: Http) {
  const flavors = await readFlavors(http);
  const pricebook = (await getList(http, PRICEBOOK)).map(fields);

  const items = flavors.flatMap((flavor) => translateFlavor(flavor, pricebook) ?? []);
  // A sold-out flavor stays listed, so an answer without any is a fault.
  if (items.length === 0) throw new PollError('bad_response', `${FLAVORS} lists no flavor with a GPU.`);
  const prices = items.flatMap((item) => (isRejection(item) ? [] : [item.price_per_hour]));
  if (prices.length > 0 && prices.every((price) => price === null)) {
    throw new PollError('bad_response', `${PRICEBOOK} has no usable price for any flavor's GPU.`);
  }
  yield* items;
}

export const hyperstack = defineCollector({
  title: 'Hyperstack',
  defaults: { baseUrl: 'https://infrahub-api.nexgencloud.com', interval: '5m', requestsPerSecond: 1 },
  auth: {
    kind: 'key',
    needs: 'read access to flavors and the pricebook, and for instances to virtual machines',
    header: 'api_key',
  },
  settings: offersAndInstancesSettings,
  feeds: offersAndInstances(
    { kind: 'offers', name: 'offers', maySlip: false, read: ({ http }) => readOffers(http) },
    MACHINES,
  ),
});
