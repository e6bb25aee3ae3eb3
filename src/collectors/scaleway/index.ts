import { list, word } from '../../settings/fields.ts';
import { defineCollector } from '../collector.ts';
import { readZone } from './pages.ts';

const ZONES_WITH_GPUS = ['fr-par-1', 'fr-par-2', 'pl-waw-2'];

const zone = word.refine((name) => /^[a-z]{2}-[a-z]+-\d+$/.test(name), 'must be a zone, such as fr-par-2.');

export const scaleway = defineCollector({
  title: 'Scaleway',
  defaults: { baseUrl: 'https://api.scaleway.com', interval: '5m', requestsPerSecond: 2 },
  auth: { kind: 'none' },
  settings: {
    zones: list(zone).prefault(ZONES_WITH_GPUS).describe('The zones to read. Each is a feed of its own.'),
  },
  // With a feed for each zone, one that fails or is added leaves the others alone.
  feeds: ({ zones }) =>
    [...new Set(zones)].map((name) => ({
      kind: 'offers',
      name,
      maySlip: true,
      read: ({ http }) => readZone(http, name),
    })),
});
