import { explanationIn } from '../../http/explanation.ts';
import type { Http } from '../../http/http.ts';
import { fields } from '../../model/values.ts';
import { requireSome } from '../answers.ts';
import { defineCollector } from '../collector.ts';
import { offersAndInstances, offersAndInstancesSettings } from '../instances.ts';
import { MACHINES } from './machines.ts';
import { translateType } from './translate.ts';

const PATH = '/api/v1/instance-types';

async function* readTypes(http: Http) {
  const answer = await http.getJson(PATH);
  const offers = Object.entries(fields(fields(answer).data)).flatMap(([name, entry]) => translateType(name, entry));
  // A sold-out type stays listed, so an answer without any is a fault.
  yield* requireSome(offers, `${PATH} lists no type with a GPU${explanationIn(answer)}`, 'Check base_url.');
}

export const lambda = defineCollector({
  title: 'Lambda',
  defaults: { baseUrl: 'https://cloud.lambda.ai', interval: '2m', requestsPerSecond: 0.5 },
  auth: { kind: 'key', needs: 'an active Lambda Cloud account' },
  settings: offersAndInstancesSettings,
  feeds: offersAndInstances(
    { kind: 'offers', name: 'offers', maySlip: false, read: ({ http }) => readTypes(http) },
    MACHINES,
  ),
});
