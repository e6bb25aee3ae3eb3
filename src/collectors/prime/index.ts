import { choice, list, section, wholeNumber, word } from '../../settings/fields.ts';
import { defineCollector } from '../collector.ts';
import { FEED_NAMES, readOffers } from './pages.ts';

const set = list(word).transform((words) => [...new Set(words)].sort());

// The values are not checked against the reference's lists, as new ones appear without notice.
const filters = section({
  regions: set.optional(),
  gpu_count: wholeNumber(1, 1e6).optional(),
  gpu_type: word.optional(),
  socket: word.optional(),
  security: word.optional(),
  data_center_id: word.optional(),
  cloud_id: word.optional(),
  disks: set.optional(),
});

const feeds = list(choice(FEED_NAMES)).refine(
  (names) => !(names.includes('multi-node') && names.includes('multi-node-legacy')),
  'has both multi-node and multi-node-legacy, which list the same offers. Keep one.',
);

export const prime = defineCollector({
  title: 'Prime Intellect',
  defaults: { baseUrl: 'https://api.primeintellect.ai', interval: '1m', requestsPerSecond: 50 },
  auth: { kind: 'key', needs: 'the scope Availability → Read' },
  settings: {
    feeds: feeds.prefault(['gpus', 'multi-node-legacy']).describe('The lists to read.'),
    filters: filters.prefault({}).describe("The API's own query parameters. Changing them starts the feed afresh."),
  },
  feeds: (settings) =>
    [...new Set(settings.feeds)].map((name) => ({
      kind: 'offers',
      name,
      scope: settings.filters,
      // The order between pages is not promised.
      maySlip: true,
      read: ({ http }) => readOffers(http, name, settings.filters),
    })),
});
