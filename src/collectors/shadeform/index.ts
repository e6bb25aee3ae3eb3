import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { getList } from '../answers.ts';
import { defineCollector } from '../collector.ts';
import { offersAndInstances, offersAndInstancesSettings } from '../instances.ts';
import { MACHINES } from './machines.ts';
import { translateType } from './translate.ts';

const PATH = '/v1/instances/types';

async function* readTypes(http: Http) {
  // Without filters the answer keeps what is sold out, so it is never really empty.
  const offers = (await getList(http, PATH, 'instance_types')).flatMap(translateType);
  if (offers.length === 0) throw new PollError('bad_response', `${PATH} lists no type with a GPU.`);
  yield* offers;
}

export const shadeform = defineCollector({
  title: 'Shadeform',
  defaults: { baseUrl: 'https://api.shadeform.ai', interval: '5m', requestsPerSecond: 1 },
  auth: { kind: 'key', needs: 'an active Shadeform account', header: 'X-API-KEY' },
  settings: offersAndInstancesSettings,
  feeds: offersAndInstances(
    { kind: 'offers', name: 'offers', maySlip: false, read: ({ http }) => readTypes(http) },
    MACHINES,
  ),
});
