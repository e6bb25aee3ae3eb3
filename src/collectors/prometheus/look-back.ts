/**
 * Gives a feed's first poll the memory that earlier polls would have left. The past is read only after that poll, so a
 * host that has lost a GPU would otherwise seem to recover at the seam, and would be up from then on.
 */
import { SECOND_MS } from '../../model/duration.ts';
import { orEmpty } from '../answers.ts';
import type { PrometheusApi } from './api.ts';
import { type Hosts, hostNameOf, hostsAt, type Models } from './hosts.ts';
import { GONE_AFTER_MS, type Memories, type Memory, remember, totalOf } from './memory.ts';
import type { Queries } from './queries.ts';

export interface LookBack {
  api: PrometheusApi;
  queries: Queries;
  /** The time that the poll has read, and how far to go back from it. */
  timeMs: number;
  reachMs: number;
  /** No further day is asked for after this long, as the poll has a deadline. */
  timeLimitMs: number;
}

/** A host whose past is being followed. */
interface Trail {
  memory: Memory;
  /** Another machine may have had the host's name, so only these models are counted. */
  models: Models;
  /** On how many days in a row it has not been found. */
  misses: number;
}

/**
 * Goes back a day at a time. A whole day takes the server long for a large fleet, so after half of the time that there
 * is, it asks for only one instant of each day. A day that it gets no answer for is passed over, so that polling can begin.
 */
export async function lookBack(now: Hosts, job: LookBack): Promise<Memories> {
  const { api, queries, timeMs, reachMs, timeLimitMs } = job;
  const startedAt = performance.now();
  const trails = new Map<string, Trail>();
  function follow(name: string | null, models: Models | undefined, silentSince: Date | null): void {
    if (!name || !models?.size || trails.has(name)) return;
    trails.set(name, { memory: { ...remember(models), silentSince }, models, misses: 0 });
  }
  for (const [name, { models }] of now) follow(name, models, null);

  const ended = new Set<string>();
  for (let agoMs = 0; agoMs < reachMs && ended.size < trails.size; agoMs += GONE_AFTER_MS) {
    const elapsedMs = performance.now() - startedAt;
    if (elapsedMs > timeLimitMs) break;
    const windowMs = elapsedMs < timeLimitMs / 2 ? Math.min(GONE_AFTER_MS, reachMs - agoMs) : undefined;
    const counts = await orEmpty(api.instant(queries.counts(windowMs), timeMs - agoMs));
    // A day with no series at all says nothing of any host.
    if (counts.length === 0) continue;
    const day = hostsAt({ counts }, 0, queries.hostLabels);

    const hasSilentHost = agoMs === 0 && [...day.keys()].some((name) => name && !trails.has(name));
    if (hasSilentHost && windowMs) {
      for (const [name, lastSeenAt] of await lastSeenTimes(job, windowMs))
        follow(name, day.get(name)?.models, lastSeenAt);
    }
    for (const [name, trail] of trails) {
      if (ended.has(name)) continue;
      const found = [...(day.get(name)?.models ?? [])].filter(([model]) => trail.models.has(model));
      trail.memory.mostGpus = Math.max(trail.memory.mostGpus, totalOf(new Map(found)));
      trail.misses = found.length > 0 ? 0 : trail.misses + 1;
      // It was gone, and so forgotten, if it is not found in a whole day, or at two instants that are a day apart.
      if (trail.misses >= (windowMs ? 1 : 2)) ended.add(name);
    }
  }
  return new Map([...trails].map(([name, { memory }]) => [name, memory]));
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
