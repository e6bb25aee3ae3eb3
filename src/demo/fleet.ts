/** Simulated clusters, as OpenRelay's and AION's APIs would show them. */
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import type { Fields } from '../model/values.ts';
import { chance, periodOf } from './chance.ts';

const CREATED_AT = '2025-01-06T09:00:00Z';
const DISK_BYTES = 2e12;

/** In each period there is an outage with the given odds, lasting up to `longestMs`. */
interface Health {
  periodMs: number;
  odds: number;
  longestMs: number;
  reason: string;
}

const SOUND: Health = {
  periodMs: 6 * DAY_MS,
  odds: 0.12,
  longestMs: 3 * HOUR_MS,
  reason: 'container exited with code 137',
};
const BAD_NODE: Health = { periodMs: 3 * DAY_MS, odds: 0.75, longestMs: 9 * HOUR_MS, reason: 'GPU fell off the bus' };
const FLAPPING: Health = {
  periodMs: 14 * HOUR_MS,
  odds: 0.8,
  longestMs: 35 * MINUTE_MS,
  reason: 'health check timed out',
};

function isDown(subject: number, { periodMs, odds, longestMs }: Health, timeMs: number): boolean {
  const period = periodOf(timeMs, periodMs, subject);
  const intoPeriodMs = timeMs - (period - chance(subject)) * periodMs;
  const startMs = chance(subject, period, 1) * (periodMs - longestMs);
  const lengthMs = (0.3 + 0.7 * chance(subject, period, 2)) * longestMs;
  return chance(subject, period) < odds && intoPeriodMs >= startMs && intoPeriodMs < startMs + lengthMs;
}

/** A viewer needs something to watch, so the flapping replica fails for 45 seconds every three minutes. */
function isDownByScript(liveForMs: number): boolean {
  const seconds = (liveForMs / SECOND_MS) % 180;
  return seconds >= 15 && seconds < 60;
}

const SERVING = [
  {
    name: 'chat',
    gpu: { name: 'NVIDIA H100', vramGb: 80, formFactor: 'sxm' },
    gpus: 8,
    region: 'us-east',
    nodes: [1, 2, 3, 4, 5, 6],
  },
  {
    name: 'embeddings',
    gpu: { name: 'NVIDIA L40S', vramGb: 48, formFactor: 'pcie' },
    gpus: 1,
    region: 'eu-west',
    nodes: [11, 11, 12, 12],
  },
];
const BAD_NODE_NUMBER = 4;
const FLAPPING_REPLICA = 'embeddings-3';

function healthOf(replicaId: string, node: number): Health {
  if (replicaId === FLAPPING_REPLICA) return FLAPPING;
  return node === BAD_NODE_NUMBER ? BAD_NODE : SOUND;
}

const hostnameOf = (region: string, node: number) => `sim-${region}-${String(node).padStart(2, '0')}`;

export const CHAT_HOSTS = SERVING.slice(0, 1).flatMap(({ region, nodes }) =>
  nodes.map((node) => hostnameOf(region, node)),
);

export function servingAt(timeMs: number, liveSinceMs: number): Fields[] {
  return SERVING.map(({ name, gpu, gpus, region, nodes }) => {
    let statusReason: string | undefined;
    const replicas = nodes.map((node, index) => {
      const id = `${name}-${index + 1}`;
      const subject = 100 * node + index;
      const health = healthOf(id, node);
      const isScripted = health === FLAPPING && timeMs >= liveSinceMs;
      const healthy = !(isScripted ? isDownByScript(timeMs - liveSinceMs) : isDown(subject, health, timeMs));
      if (!healthy) statusReason = health.reason;
      // Disks fill up over days, and are then cleared.
      const filled = (timeMs / ((5 + 6 * chance(subject, 3)) * DAY_MS) + chance(subject, 4)) % 1;
      return {
        id,
        createdAt: CREATED_AT,
        status: healthy ? 'running' : 'unhealthy',
        healthy,
        consecutiveFailures: healthy ? 0 : 3,
        gpuCount: gpus,
        nvlinkEnabled: gpus > 1,
        nodeId: `node-${node}`,
        nodeHostname: hostnameOf(region, node),
        nodeRegion: region,
        diskUsedBytes: Math.round(DISK_BYTES * (0.25 + filled * (0.3 + 0.4 * chance(subject, 5)))),
        diskTotalBytes: DISK_BYTES,
      };
    });
    return {
      id: `cl_${name}`,
      name,
      status: statusReason ? 'degraded' : 'running',
      statusReason,
      createdAt: CREATED_AT,
      tier: 'verified',
      gpuModel: gpu,
      gpusPerReplica: gpus,
      replicaCount: nodes.length,
      replicas,
    };
  });
}

export const TRAINING = { id: 'pretraining', gpu: 'H200 141GB SXM', gpus_per_replica: 8, replicas_wanted: 4 };

export const TRAINING_HOSTS = Array.from({ length: TRAINING.replicas_wanted }, (_, index) => `sim-train-0${index + 1}`);

/** One node loses a GPU every four days, and takes two hours to get it back. */
export const hasLostGpu = (host: string, timeMs: number): boolean =>
  host === 'sim-train-02' && (timeMs + 9 * HOUR_MS) % (4 * DAY_MS) < 2 * HOUR_MS;

export function trainingAt(timeMs: number): Fields {
  const resources = TRAINING_HOSTS.map((name, index) => ({
    external_id: `worker-${index + 1}`,
    name,
    resource_type: 'vm',
    status: hasLostGpu(name, timeMs) || isDown(9000 + index, { ...SOUND, odds: 0.25 }, timeMs) ? 'FAILED' : 'RUNNING',
    created_at: CREATED_AT,
  }));
  return { id: TRAINING.id, name: TRAINING.id, status: 'RUNNING', created_at: CREATED_AT, resources };
}
