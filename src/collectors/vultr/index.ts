import { defineCollector } from '../collector.ts';
import { readOffers } from './pages.ts';

export const vultr = defineCollector({
  title: 'Vultr',
  // A poll asks each region for its stock, which makes about 35 requests.
  defaults: { baseUrl: 'https://api.vultr.com', interval: '10m', requestsPerSecond: 2 },
  auth: { kind: 'none' },
  settings: {},
  feeds: () => [{ kind: 'offers', name: 'plans', maySlip: true, read: readOffers }],
});
