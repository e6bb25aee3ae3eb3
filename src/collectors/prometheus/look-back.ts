/**
 * Gives a feed's first poll the memory that earlier polls would have left. The past is read only after that poll, so a
 * host that has lost a GPU would otherwise seem to recover at the seam, and would be up from then on.
 */
import { SECOND_MS } from '../../model/duration.ts';
import { orEmpty } from '../answers.ts';
import type { PrometheusApi } from './api.ts';
import { type Hosts, hostNameOf, hostsAt, type Models } from './hosts.ts';
import { GONE_AFTER_MS, type Memories, remember, totalOf } from './memory.ts';
import type { Queries } from './queries.ts';

export interface LookBack {
  api: PrometheusApi;
  queries: Queries;
  /** The time that the poll has read, and how far to go back from it. */
  timeMs: number;
  reachMs: number;
  /** No further day is asked for after this long, as the poll has a deadline. */
  patienceMs: number;
}

/** Goes back a day at a time. A day that the server cannot answer for is passed over, so that polling can begin. */
export async function lookBack(now: Hosts, job: LookBack): Promise<Memories> {
  const { api, queries, timeMs, reachMs, patienceMs } = job;
  const giveUpAt = performance.now() + patienceMs;
  const memories: Memories = new Map();
  /** The models of each host whose past is still being followed. */
  const followed = new Map<string, Models>();
  function follow(name: string, models: Models, silentSince: Date | null): void {
    memories.set(name, { ...remember(models), silentSince });
    followed.set(name, models);
  }
  for (const [name, { models }] of now) if (name && models.size > 0) follow(name, models, null);

  for (let agoMs = 0; agoMs < reachMs && followed.size > 0 && performance.now() < giveUpAt; agoMs += GONE_AFTER_MS) {
    const windowMs = Math.min(GONE_AFTER_MS, reachMs - agoMs);
    const counts = await orEmpty(api.instant(queries.counts(windowMs), timeMs - agoMs));
    // A day with no series at all says nothing of any host.
    if (counts.length === 0) continue;
    const day = hostsAt({ counts }, 0, queries.hostLabels);

    if (agoMs === 0 && [...day.keys()].some((name) => name && !memories.has(name))) {
      for (const [name, lastSeenAt] of await lastSeenTimes(job, windowMs)) {
        const models = day.get(name)?.models;
        if (models && !memories.has(name)) follow(name, models, lastSeenAt);
      }
    }
    for (const [name, models] of followed) {
      // Another machine may have had the name, so only the models that the host has now are counted.
      const then = [...(day.get(name)?.models ?? [])].filter(([model]) => models.has(model));
      const memory = memories.get(name);
      if (memory && then.length > 0) memory.mostGpus = Math.max(memory.mostGpus, totalOf(new Map(then)));
      else followed.delete(name);
    }
  }
  return memories;
}

async function lastSeenTimes({ api, queries, timeMs }: LookBack, windowMs: number): Promise<Map<string, Date>> {
  const times = new Map<string, Date>();
  for (const { labels, values } of await orEmpty(api.instant(queries.lastSeen(windowMs), timeMs))) {
    const name = hostNameOf(labels, queries.hostLabels);
    const seenMs = Number(values[0]) * SECOND_MS;
    if (name && seenMs > +(times.get(name) ?? 0)) times.set(name, new Date(Math.min(seenMs, timeMs)));
  }
  return times;
}
