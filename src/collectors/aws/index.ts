import { choice, list, word } from '../../settings/fields.ts';
import { defineCollector, type OfferFeed } from '../collector.ts';
import { bandReader } from './interruptions.ts';
import { readOnDemand } from './on-demand.ts';
import { chooseRegions } from './regions.ts';
import { readSpot } from './spot.ts';

const region = word
  .transform((code) => code.toLowerCase())
  .refine((code) => /^[a-z]+(-[a-z\d]+)+-\d+$/.test(code), 'must be the code of a region, such as us-east-1.');

export const aws = defineCollector({
  title: 'Amazon Web Services',
  defaults: { baseUrl: 'https://b0.p.awsstatic.com', interval: '6h', requestsPerSecond: 4 },
  auth: { kind: 'none' },
  settings: {
    feeds: list(choice(['list', 'spot']))
      .prefault(['list', 'spot'])
      .describe('The lists to read.'),
    regions: list(region).optional().describe('The regions to read. The default is all that are open to everyone.'),
  },
  feeds(settings) {
    const named = settings.regions && [...new Set(settings.regions)].sort();
    const regions = chooseRegions(named);
    const readBands = bandReader();
    const shared = { kind: 'offers', scope: { regions: named }, maySlip: false } as const;
    const feeds: OfferFeed[] = [
      { ...shared, name: 'list', read: (context) => readOnDemand(context, regions) },
      { ...shared, name: 'spot', read: (context) => readSpot(context, regions, readBands) },
    ];
    return feeds.filter(({ name }) => settings.feeds.some((wanted) => wanted === name));
  },
});
