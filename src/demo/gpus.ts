/** What Prometheus would say of the GPUs in the simulated clusters. */
import * as z from 'zod';
import type { Host, Hosts } from '../collectors/prometheus/hosts.ts';
import type { Memories } from '../collectors/prometheus/memory.ts';
import { prometheusSettings } from '../collectors/prometheus/settings.ts';
import { translateSnapshot } from '../collectors/prometheus/translate.ts';
import { HOUR_MS } from '../model/duration.ts';
import { chance } from './chance.ts';
import { CHAT_HOSTS, hasLostGpu, TRAINING_HOSTS } from './fleet.ts';

const GPUS_PER_HOST = 8;
const SETTINGS = z.object(prometheusSettings).parse({});

/** No job has been given to this node, and nobody has noticed. */
const IDLE_HOST = 'sim-train-04';

function hostOf(model: string, busy: number, errors: Host['errors'] = []): Host {
  return { models: new Map([[model, GPUS_PER_HOST]]), measured: GPUS_PER_HOST, busy, faults: [], errors };
}

const xid = (name: string, gpu_index: number, code: number) => ({
  gpu_id: `GPU-${name}-${gpu_index}`,
  gpu_index,
  code,
});

/** Requests for chat are fewest around 05:00 UTC. About once a week, one of them makes the server crash. */
function chatHostsAt(timeMs: number): Hosts {
  const hour = Math.floor(timeMs / HOUR_MS);
  const lull = 0.5 + 0.5 * Math.cos((2 * Math.PI * (hour - 5)) / 24);
  return new Map(
    CHAT_HOSTS.map((name, index) => {
      const busy = GPUS_PER_HOST - Math.round(lull * (1 + 3 * chance(index, hour)));
      const hasCrashed = hour % 173 === 0 && hour % CHAT_HOSTS.length === index;
      return [name, hostOf('NVIDIA H100 80GB HBM3', busy, hasCrashed ? [xid(name, 0, 31)] : [])];
    }),
  );
}

/** The whole job stops while one node has lost a GPU. */
function trainingHostsAt(timeMs: number): Hosts {
  const isStopped = TRAINING_HOSTS.some((name) => hasLostGpu(name, timeMs));
  return new Map(
    TRAINING_HOSTS.map((name) => {
      const busy = isStopped || name === IDLE_HOST ? 0 : GPUS_PER_HOST;
      return [name, hostOf('NVIDIA H200', busy, hasLostGpu(name, timeMs) ? [xid(name, 5, 79)] : [])];
    }),
  );
}

function translated(hostsAt: (timeMs: number) => Hosts) {
  const memories: Memories = new Map();
  return (source: string, timeMs: number) =>
    translateSnapshot(source, hostsAt(timeMs), memories, new Date(timeMs), SETTINGS);
}

export const chatGpusAt = translated(chatHostsAt);
export const trainingGpusAt = translated(trainingHostsAt);
