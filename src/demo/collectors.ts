/**
 * The demo's sources that have no simulated API. A real collector of prices or machines would put the name of a real
 * provider on simulated figures, and one of metrics would need a server that understands PromQL.
 */
import { describesSettings } from '../collectors/clusters.ts';
import type { Collector, Feed } from '../collectors/collector.ts';
import type { Cluster } from '../model/cluster.ts';
import type { Rejection } from '../model/snapshot.ts';
import { chatGpusAt, trainingGpusAt } from './gpus.ts';
import { accountAt } from './machines.ts';
import { ratesAt, VENDORS, vendorOffersAt } from './vendors.ts';

interface SimulatedFleet {
  feed: string;
  clustersAt(source: string, timeMs: number): Iterable<Cluster | Rejection>;
}

/** What these list changes only on the hour. */
export const FLEETS: Record<string, SimulatedFleet> = {
  rented: { feed: 'instances', clustersAt: accountAt },
  'chat-gpus': { feed: 'nodes', clustersAt: chatGpusAt },
  'training-gpus': { feed: 'nodes', clustersAt: trainingGpusAt },
};

function simulated(feedOf: (source: string) => Feed): Collector {
  return {
    title: 'a simulation',
    defaults: { interval: '10s', requestsPerSecond: 1 },
    auth: { kind: 'none' },
    settings: describesSettings,
    feeds: (_settings, { name }) => [feedOf(name)],
  };
}

const readNow = <Item>(itemsAt: (timeMs: number) => Iterable<Item>) =>
  async function* read() {
    yield* itemsAt(Date.now());
  };

/** Each collector under its type. */
export function simulatedCollectors(): Map<string, Collector> {
  const collectors = new Map<string, Collector>();
  for (const [type, vendor] of Object.entries(VENDORS)) {
    const read = readNow((timeMs) => vendorOffersAt(vendor, timeMs));
    collectors.set(
      type,
      simulated(() => ({ kind: 'offers', name: 'offers', maySlip: false, read })),
    );
  }
  collectors.set(
    'rates',
    simulated(() => ({ kind: 'rates', name: 'rates', maySlip: false, read: readNow(ratesAt) })),
  );
  for (const [type, { feed, clustersAt }] of Object.entries(FLEETS)) {
    const feedOf = (source: string): Feed => {
      const read = readNow((timeMs) => clustersAt(source, timeMs));
      return { kind: 'clusters', name: feed, maySlip: false, startupGraceMs: 0, read };
    };
    collectors.set(type, simulated(feedOf));
  }
  return collectors;
}
