/**
 * Stored format 2 says how many replicas of a cluster were missing, but not which. This step works that out, by playing
 * the stored spans to the same code that follows the polls.
 *
 * The tables are between two formats here, so they are read and written in plain SQL.
 */
import { sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import type { ReplicaFacts } from '../../ledger/stored.ts';
import type { ClusterFacts } from '../../ledger/vacancy-history.ts';
import { replayVacancies, type Times } from '../../ledger/vacancy-replay.ts';

export async function findPastVacancies(transaction: Database): Promise<void> {
  const lacking = await transaction.execute<{ key: string }>(
    sql`select distinct key::text from gpuledger_private.cluster_spans where replicas_missing > 0`,
  );
  for (const { key } of lacking) {
    const clusterSpans = await transaction.execute<ClusterFacts & Times>(sql`
      select key::text, valid_from, valid_to, closed_at, closed_as,
        replicas_missing, replicas_wanted, replicas_up, stated_gpu, gpu, gpus_per_replica
      from gpuledger_private.cluster_spans where key = ${key}::bigint order by valid_from`);
    const replicaSpans = await transaction.execute<ReplicaFacts & Times>(sql`
      select key::text, valid_from, valid_to, closed_at, closed_as,
        span.cluster_key::text, replica_id, state, node_id, node_hostname, region, stated_gpu, gpu, gpu_count,
        null as stated_provider, null as provider, null as market, null as price_per_hour, null as currency
      from gpuledger_private.replica_spans span join gpuledger_private.replicas using (key)
      where span.cluster_key = ${key}::bigint`);
    const vacancies = JSON.stringify(replayVacancies(clusterSpans, replicaSpans));
    await transaction.execute(sql`
      insert into gpuledger_private.vacancy_spans
      select * from jsonb_populate_recordset(null::gpuledger_private.vacancy_spans, ${vacancies}::jsonb)`);
  }
}
