import type { Cluster, Replica } from '../../model/cluster.ts';
import { PollError } from '../../model/errors.ts';
import type { ReadStatus } from '../../model/statuses.ts';
import { type Fields, fields, identifier, instant, text } from '../../model/values.ts';
import { listReplicas } from '../clusters.ts';
import type { ClusterSettings } from './settings.ts';

export function translateCluster(
  settings: ClusterSettings,
  body: unknown,
  replicaKinds: string[] | undefined,
  readStatus: ReadStatus,
): Cluster {
  const cluster = fields(fields(body).cluster);
  const status = text(cluster.status);
  const resources = cluster.resources ?? null;
  if (resources === null ? !status : !Array.isArray(resources)) {
    throw new PollError('bad_response', 'The answer is not a cluster with a status or a list of resources.');
  }

  const translate = (resource: Fields) => {
    const kind = text(resource.resource_type)?.toLowerCase();
    if (!replicaKinds || (kind && replicaKinds.includes(kind)))
      return [translateResource(resource, settings, readStatus)];
    // With no type, it may or may not be a replica, so it counts as one that could not be read.
    return kind ? [] : [null];
  };
  return {
    cluster_id: settings.id,
    cluster: text(cluster.name) ?? settings.id,
    status,
    verdict: readStatus(status),
    status_reason: null,
    stated_gpu: settings.gpu ? { name: settings.gpu } : null,
    gpus_per_replica: settings.gpus_per_replica ?? null,
    replicas_wanted: settings.replicas_wanted ?? null,
    details: { created_at: text(cluster.created_at) },
    ...listReplicas(Array.isArray(resources) ? resources.map(fields).flatMap(translate) : null),
  };
}

function translateResource(resource: Fields, settings: ClusterSettings, readStatus: ReadStatus): Replica | null {
  const replica_id = identifier(resource.external_id);
  if (!replica_id) return null;
  const status = text(resource.status);
  return {
    replica_id,
    kind: text(resource.resource_type),
    node_id: null,
    // The API says nothing of hosts, and a resource's name is what its owner knows the machine by.
    node_hostname: text(resource.name),
    region: null,
    stated_gpu: settings.gpu ? { name: settings.gpu } : null,
    gpu_count: settings.gpus_per_replica ?? null,
    status,
    status_reason: null,
    verdict: readStatus(status),
    created_at: instant(resource.created_at),
    details: { created_at: text(resource.created_at), address: text(resource.primary_ip) },
    gauges: null,
  };
}
