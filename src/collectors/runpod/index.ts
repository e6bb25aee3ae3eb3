import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { fields } from '../../model/values.ts';
import { requireList } from '../answers.ts';
import { defineCollector } from '../collector.ts';
import { offersAndInstances, offersAndInstancesSettings } from '../instances.ts';
import { MACHINES } from './machines.ts';
import { type PodKind, translateType } from './translate.ts';

const PATH = '/v2/catalog/gpus';

/** An answer gives the stock of one cloud and one size of pod, so each pair takes a request. */
const POD_KINDS = (['secure', 'community'] as const).flatMap((cloud) =>
  [1, 2, 4, 8].map((gpuCount): PodKind => ({ cloud, gpuCount })),
);

async function readTypes(http: Http, { cloud, gpuCount }: PodKind): Promise<unknown[]> {
  const query = { include: 'AVAILABILITY', product: 'POD', cloud: cloud.toUpperCase(), count: gpuCount };
  const answer = await http.getJson(PATH, { query });
  const what = `The answer of ${PATH} for ${gpuCount}-GPU pods in the ${cloud} cloud`;
  const types = requireList(fields(answer).gpus, answer, what);
  // Every answer lists the whole catalogue, also the types that are sold out or that this cloud lacks.
  if (types.length === 0) throw new PollError('bad_response', `${what} is empty.`);
  return types;
}

async function* readPods(http: Http) {
  const offers = [];
  for (const kind of POD_KINDS) {
    offers.push(...(await readTypes(http, kind)).flatMap((type) => translateType(type, kind)));
  }
  if (offers.length === 0) throw new PollError('bad_response', `${PATH} lists no GPU that either cloud has.`);
  yield* offers;
}

export const runpod = defineCollector({
  title: 'RunPod',
  defaults: { baseUrl: 'https://api.runpod.io', interval: '5m', requestsPerSecond: 2 },
  auth: { kind: 'key', needs: 'read access to the REST API' },
  settings: offersAndInstancesSettings,
  feeds: offersAndInstances(
    { kind: 'offers', name: 'offers', maySlip: false, read: ({ http }) => readPods(http) },
    MACHINES,
  ),
});
