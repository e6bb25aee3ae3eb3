/**
 * Each kind of work has connections of its own, so that none can starve another. With the three of the queue and the
 * three of the pages they come to 15, which fits the smallest managed servers.
 */
import { connect, disconnect } from '../database/connect.ts';

const QUERY_TIMEOUT_SECONDS = 20;

export type Pools = ReturnType<typeof openPools>;

/** A pool opens a connection only when it is used, and closes one that is idle. */
export function openPools(url: string) {
  const pool = (size: number) => connect(url, { size, queryTimeoutSeconds: QUERY_TIMEOUT_SECONDS });
  return {
    /** The worker's own rounds use this one too. A poll holds no connection while it waits for its provider. */
    polls: pool(4),
    offerRules: pool(1),
    clusterRules: pool(1),
    /** The pool for the channels and for the rules on feeds, whose queries are all small. */
    messages: pool(1),
    /** The pool for the slow things that rules ask: usual prices, and whether their names were ever recorded. The join of a past borrows it. */
    ruleHistory: pool(1),
    /** The pool for pasts, summaries and migrations. On a large ledger they may take longer than the timeout. */
    maintenance: connect(url, { size: 1 }),
  };
}

/** Closes every connection once its queries have ended. The pools open new ones when they are next used. */
export function releaseConnections(pools: Pools): void {
  for (const { $client } of Object.values(pools)) void $client.close();
}

/** Only the polls' queries are worth waiting for. The next worker does the rest again. */
export async function closePools({ polls, ...others }: Pools): Promise<void> {
  await Promise.all([disconnect(polls), ...Object.values(others).map(({ $client }) => $client.end({ timeout: 0 }))]);
}
