import { UsageError } from '../../model/errors.ts';
import { choice, list, word } from '../../settings/fields.ts';
import { defineCollector, type Feed, type OfferFeed } from '../collector.ts';
import { instancesFeed, instancesSettings } from '../instances.ts';
import { pastSettings } from '../source.ts';
import { bandReader } from './interruptions.ts';
import { KEY_VARIABLES, Keyring } from './keys.ts';
import { machineApi } from './machines.ts';
import { readOnDemand } from './on-demand.ts';
import { chooseRegions, ENABLED_IN_EVERY_ACCOUNT, hasOwnApi } from './regions.ts';
import { readSpot } from './spot.ts';
import { spotHistoryFeed } from './spot-history.ts';

const region = word
  .transform((code) => code.toLowerCase())
  .refine((code) => /^[a-z]+(-[a-z\d]+)+-\d+$/.test(code), 'must be the code of a region, such as us-east-1.');

const needsKeys = (feed: string) => feed === 'spot-history' || feed === 'instances';

export const aws = defineCollector({
  title: 'Amazon Web Services',
  defaults: { baseUrl: 'https://b0.p.awsstatic.com', interval: '6h', requestsPerSecond: 4 },
  // Only the requests to EC2's API have credentials.
  auth: { kind: 'none' },
  settings: {
    feeds: list(choice(['list', 'spot', 'spot-history', 'instances']))
      .prefault(['list', 'spot'])
      .describe("The lists to read. spot-history and instances need AWS's credentials."),
    regions: list(region).optional().describe('The regions to read. The default is all that are open to everyone.'),
    profile: word.optional().describe("The profile in AWS's own settings whose credentials are used."),
    ...pastSettings,
    ...instancesSettings,
  },
  secretVariables: ({ feeds }) => (feeds.some(needsKeys) ? KEY_VARIABLES : []),
  feeds(settings, context) {
    const wanted = new Set(settings.feeds);
    const named = settings.regions && [...new Set(settings.regions)].sort();
    const readBands = bandReader();
    const apiRegions = named?.filter(hasOwnApi) ?? ENABLED_IN_EVERY_ACCOUNT;
    const historyRegions = wanted.has('spot-history') ? apiRegions : [];
    const listRegions = chooseRegions(named);
    // The file has the same prices as the history, so each region is read from only one of the two.
    const spotRegions = chooseRegions(named, historyRegions);

    const unread = spotRegions.named?.[0];
    if (unread && wanted.has('spot-history') && !wanted.has('spot')) {
      throw new UsageError(`sources.${context.name}: spot-history cannot read ${unread}. Add the feed spot for it.`);
    }

    if (wanted.has('instances') && apiRegions.length === 0) {
      throw new UsageError(
        `sources.${context.name}: instances cannot read ${named?.[0]}. For a Local Zone, add its region.`,
      );
    }

    const feeds: Feed[] = [];
    if (wanted.has('list')) {
      feeds.push(fileFeed('list', listRegions.scope, (reading) => readOnDemand(reading, listRegions)));
    }
    if (wanted.has('spot') && spotRegions.named?.length !== 0) {
      const feed = fileFeed('spot', spotRegions.scope, (reading) => readSpot(reading, spotRegions, readBands));
      // The rates of interruption are kept between polls.
      feeds.push({ ...feed, hasOtherInputs: true });
    }
    if (!settings.feeds.some(needsKeys)) return feeds;

    const keyring = new Keyring(settings.profile, context);
    for (const region of historyRegions) feeds.push(spotHistoryFeed({ region, keyring }, settings.backfill, readBands));
    if (wanted.has('instances')) feeds.push(instancesFeed(machineApi(apiRegions, keyring), settings, context));
    return feeds;
  },
});

function fileFeed(name: string, scope: OfferFeed['scope'], read: OfferFeed['read']): OfferFeed {
  return { kind: 'offers', name, scope, maySlip: false, read };
}
