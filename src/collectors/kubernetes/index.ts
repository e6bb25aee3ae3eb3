import type { Cluster, Replica } from '../../model/cluster.ts';
import { listReplicas } from '../clusters.ts';
import { defineCollector, type KnownReplica, type ReadContext } from '../collector.ts';
import { NEEDED_RIGHTS } from './access/credentials.ts';
import { findAccess } from './access/find.ts';
import { listNodes } from './pages.ts';
import { type KubernetesSettings, kubernetesSettings } from './settings.ts';
import { nodeTranslator } from './translate.ts';

async function* readCluster(
  name: string,
  settings: KubernetesSettings,
  { http, lastKnown }: ReadContext<KnownReplica>,
): AsyncIterable<Cluster> {
  const translate = nodeTranslator(settings, await lastKnown(), new Date());
  const translated: (Replica | null)[] = [];
  for await (const nodes of listNodes(http, settings.selector)) translated.push(...nodes.flatMap(translate));

  // A missing node can be counted in GPU-hours only if all the nodes are of one size.
  const [size = null, ...otherSizes] = new Set(translated.flatMap((replica) => replica?.gpu_count ?? []));
  yield {
    cluster_id: name,
    cluster: name,
    status: null,
    verdict: 'up',
    status_reason: null,
    stated_gpu: settings.gpu ? { name: settings.gpu } : null,
    gpus_per_replica: settings.gpus_per_replica ?? (otherSizes.length === 0 ? size : null),
    replicas_wanted: settings.replicas_wanted ?? null,
    may_autoscale: settings.replicas_wanted === undefined,
    details: {},
    ...listReplicas(translated),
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
  feeds: (settings, { name }) => [
    {
      kind: 'clusters',
      name: 'nodes',
      scope: { selector: settings.selector },
      startupGraceMs: settings.startup_grace,
      // All the pages of a list come from one snapshot of the server's store.
      maySlip: false,
      read: (context) => readCluster(name, settings, context),
    },
  ],
});
