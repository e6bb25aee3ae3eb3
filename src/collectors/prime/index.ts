import { z } from 'zod';
import { MINUTE_MS } from '../../model/duration.ts';
import { choice, list, section, word } from '../../settings/fields.ts';
import { baseUrl, sourceFields } from '../../settings/source.ts';
import type { Collector } from '../collector.ts';
import { FEED_NAMES, readOffers } from './pages.ts';

const set = list(word).transform((words) => [...new Set(words)].sort());

// The values are not checked against the reference's lists, as new ones appear without notice.
const filters = section({
  regions: set.optional(),
  gpu_count: z.int().min(1).optional(),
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

export const prime: Collector = {
  keyScope: 'the scope Availability → Read',
  schema: section({
    ...sourceFields(MINUTE_MS),
    base_url: baseUrl.default('https://api.primeintellect.ai'),
    feeds: feeds.default(['gpus', 'multi-node-legacy']),
    filters: filters.default({}),
  }).transform((settings) => ({
    settings,
    feeds: [...new Set(settings.feeds)].map((name) => ({
      kind: 'offers' as const,
      name,
      scope: settings.filters,
      listsEverything: true,
      read: (http) => readOffers(http, name, settings.filters),
    })),
  })),
};
