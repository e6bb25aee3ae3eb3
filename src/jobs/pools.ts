/** Each kind of work has connections of its own, so that none can starve another. docs/postgres.md gives their sum. */
import { connect, disconnect } from '../database/connect.ts';

const QUERY_TIMEOUT_SECONDS = 20;

export type Pools = ReturnType<typeof openPools>;

/** A pool opens a connection only when it is used, and closes one that is idle. */
export function openPools(url: string) {
  const pool = (size: number) => connect(url, { size, queryTimeoutSeconds: QUERY_TIMEOUT_SECONDS });
  return {
    /** The worker's own rounds use this one too. */
    polls: pool(8),
    offerRules: pool(1),
    clusterRules: pool(1),
    /** This is for the channels and for the rules on feeds, whose queries are all small. */
    messages: pool(1),
    /** This is for the slow things that rules ask: usual prices, and whether their names were ever recorded. */
    ruleHistory: pool(1),
    /** One period of a large ledger may take longer than the timeout, and would then never be summarized. */
    summaries: connect(url, { size: 1 }),
  };
}

/** Only the polls' queries are worth waiting for. The next worker does the rest again. */
export async function closePools({ polls, ...others }: Pools): Promise<void> {
  await Promise.all([disconnect(polls), ...Object.values(others).map(({ $client }) => $client.end({ timeout: 0 }))]);
}
