import type { Http } from '../../http/http.ts';
import type { Cluster, KnownReplica, Replica } from '../../model/cluster.ts';
import type { PollError } from '../../model/errors.ts';
import { sharedValue } from '../../model/groups.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { nodePool } from '../clusters.ts';
import { defineCollector, type ReadContext } from '../collector.ts';
import { NEEDED_RIGHTS } from './access/credentials.ts';
import { findAccess } from './access/find.ts';
import { AllocationReader } from './allocation.ts';
import { type Node, readNode } from './node.ts';
import { listPages } from './pages.ts';
import { NO_DRA_GPUS, readResourceSlices } from './resource-slices.ts';
import { type KubernetesSettings, kubernetesSettings } from './settings.ts';
import { mayUseDra } from './supply.ts';
import { nodeTranslator } from './translate.ts';

/** Returns null for each item that cannot be read. */
async function listNodes(http: Http, selector: string | undefined): Promise<(Node | null)[]> {
  const nodes: (Node | null)[] = [];
  for await (const items of listPages(http, { path: '/api/v1/nodes', kind: 'NodeList', selector })) {
    nodes.push(...items.map(readNode));
  }
  return nodes;
}

async function* readCluster(
  name: string,
  settings: KubernetesSettings,
  allocationReader: AllocationReader,
  { http, lastKnown }: ReadContext<KnownReplica>,
): AsyncIterable<Cluster | Rejection> {
  const translate = nodeTranslator(settings, await lastKnown(), new Date());
  const nodes = await listNodes(http, settings.selector);
  const draOn = nodes.some((node) => node && mayUseDra(node)) ? await readResourceSlices(http) : null;
  // Pods come last, so that they can use up no limit that the nodes need.
  const allocations = await allocationReader.read(
    http,
    nodes.filter((node) => node !== null),
  );

  const translated: (Replica | null)[] = [];
  const failures = new Set<PollError>();
  for (const node of nodes) {
    const dra = node && draOn && mayUseDra(node) ? draOn(node.name) : NO_DRA_GPUS;
    const replica = node && translate(node, dra, allocations);
    if (replica || !node) translated.push(replica);
    if (replica?.verdict === 'unknown' && dra.outcome === 'failed') failures.add(dra.error);
  }
  // The poll is partial only if the failure has left some node's state unknown.
  for (const { kind, message } of failures) yield { id: name, kind, reason: message };

  // A missing node can be counted in GPU-hours only if all the nodes are of one size.
  const size = sharedValue(translated.flatMap((replica) => replica?.gpu_count ?? []));
  yield {
    ...nodePool(name, translated, settings.replicas_wanted),
    stated_gpu: settings.gpu ? { name: settings.gpu } : null,
    gpus_per_replica: settings.gpus_per_replica ?? size,
    warnings: allocations.warnings,
  };
}

export const kubernetes = defineCollector({
  title: 'Kubernetes',
  defaults: { interval: '30s', requestsPerSecond: 20 },
  // A client certificate, or `kubectl proxy`, needs no key.
  auth: { kind: 'key', needs: NEEDED_RIGHTS, isOptional: true },
  access: { settings: ['kubeconfig', 'context'], find: findAccess },
  optIn: 'It reads a cluster of your own with your credentials: see docs/providers/kubernetes.md.',
  settings: kubernetesSettings,
  feeds: (settings, { name }) => {
    const allocationReader = new AllocationReader();
    return [
      {
        kind: 'clusters',
        name: 'nodes',
        scope: { selector: settings.selector },
        startupGraceMs: settings.startup_grace,
        // All the pages of a list come from one snapshot of the server's store.
        maySlip: false,
        read: (context) => readCluster(name, settings, allocationReader, context),
      },
    ];
  },
});
