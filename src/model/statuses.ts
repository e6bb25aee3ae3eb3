import type { Verdict } from './cluster.ts';

/** Status words by what they say. A source's `statuses` setting adds to these, and wins over them. */
export type Statuses = Partial<Record<'up' | 'down' | 'starting' | 'stopped', readonly string[]>>;

export const BUILT_IN_STATUSES: Statuses = {
  up: ['running', 'active', 'ready', 'healthy'],
  down: ['failed', 'error', 'errored', 'crashed'],
  starting: [
    'pending',
    'provisioning',
    'creating',
    'deploying',
    'starting',
    'initializing',
    'restarting',
    'unhealthy',
    'degraded',
  ],
  stopped: ['stopped', 'stopping', 'deleted', 'deleting', 'terminated', 'terminating', 'removed', 'removing'],
};

export type ReadStatus = (status: string | null, healthy?: boolean | null) => Verdict;

/** Returns the function that weighs a status word and a health flag. */
export function statusReader(added: Statuses = {}, builtIn = BUILT_IN_STATUSES): ReadStatus {
  const meanings = new Map<string, Verdict>();
  for (const { up = [], down = [], starting = [], stopped = [] } of [builtIn, added]) {
    for (const word of up) meanings.set(word.toLowerCase(), 'up');
    for (const word of down) meanings.set(word.toLowerCase(), 'down');
    for (const word of starting) meanings.set(word.toLowerCase(), 'not_ready');
    for (const word of stopped) meanings.set(word.toLowerCase(), 'stopped');
  }
  return (status, healthy = null) => {
    const meaning = meanings.get(status?.toLowerCase() ?? '') ?? 'unknown';
    if (meaning === 'stopped' || healthy === null) return meaning;
    if (healthy) return 'up';
    return meaning === 'down' ? 'down' : 'not_ready';
  };
}
