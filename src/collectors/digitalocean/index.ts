import type { Answer, Http } from '../../http/http.ts';
import type { Revision } from '../../model/snapshot.ts';
import { count, fields } from '../../model/values.ts';
import { requireList, requireSome, requireTotal } from '../answers.ts';
import { defineCollector } from '../collector.ts';
import { offersAndInstances, offersAndInstancesSettings } from '../instances.ts';
import { MACHINES } from './machines.ts';
import { translateSize } from './translate.ts';

const PATH = '/v2/sizes';
const PAGE_SIZE = 200;

const REVISIONS: Revision[] = [
  // A size in no region was a list price, and is now sold out.
  ({ stock }) => stock !== 'available',
];

const nextLink = ({ json }: Answer) => fields(fields(fields(json).links).pages).next;

async function* readSizes(http: Http) {
  let sizes: unknown[] = [];
  let total = 0;
  for await (const { json } of http.pages(PATH, nextLink, { query: { per_page: PAGE_SIZE, page: 1 } })) {
    sizes = sizes.concat(requireList(fields(json).sizes, json, `A page of ${PATH}`));
    // A false empty page also claims a total of 0.
    total = count(fields(fields(json).meta).total) || total;
  }
  requireTotal(sizes.length, total, PATH, 'sizes');

  const offers = sizes.flatMap(translateSize);
  yield* requireSome(offers, `${PATH} lists no size with a GPU`, 'Check that the account has GPU Droplets.');
}

export const digitalocean = defineCollector({
  title: 'DigitalOcean',
  defaults: { baseUrl: 'https://api.digitalocean.com', interval: '5m', requestsPerSecond: 2 },
  auth: { kind: 'key', needs: 'the scopes sizes:read and regions:read, and for instances droplet:read' },
  settings: offersAndInstancesSettings,
  feeds: offersAndInstances(
    { kind: 'offers', name: 'offers', maySlip: true, revisions: REVISIONS, read: ({ http }) => readSizes(http) },
    MACHINES,
  ),
});
