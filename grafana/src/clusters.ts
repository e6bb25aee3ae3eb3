import { dashboard } from './dashboard.ts';
import { stat, stateTimeline, table, timeSeries } from './panels.ts';
import { BUCKETS, bucketOf, isChosen, namedArguments, SINCE, STEP, UNTIL, WINDOW } from './sql.ts';
import { clusterVariables } from './variables.ts';

const FILTERS = namedArguments(['sources', 'clusters', 'gpus', 'regions']);
const IN_CLUSTERS = `${isChosen('source', 'sources')} and ${isChosen('cluster', 'clusters')}`;
const IN_GPUS = isChosen('gpu', 'gpus');
const IN_REPLICAS = `${IN_CLUSTERS} and ${IN_GPUS} and ${isChosen('region', 'regions')}`;
/** The spans that outlived a pruning tell only part of the story before it. */
const START = `(select greatest(${SINCE}, gpuledger.pruned_before()))`;
const IN_WINDOW = `valid_from < ${UNTIL} and least(valid_to, now(), ${UNTIL}) > ${START}`;

const total = (figure: string) =>
  `select ${figure} as value from gpuledger.reliability(${WINDOW}, 'source', ${FILTERS})`;

const FIGURES = `uptime_ratio as "Uptime", outages as "Outages", down_hours as "Down", unknown_hours as "Unknown",
  mtbf_hours as "MTBF", mttr_hours as "MTTR", round(lost_gpu_hours::numeric, 1)::float8 as "Lost GPU-hours"`;
const UNITS = { Uptime: 'percentunit', Down: 'h', Unknown: 'h', MTBF: 'h', MTTR: 'h' };

export const clusters = dashboard({
  title: 'Clusters',
  description: 'Which replicas and nodes failed, for how long, and what that cost.',
  alerts: {
    conditions: ['replica_down', 'cluster_degraded', 'disk_full'],
    where: `${isChosen("split_part(subject, '/', 1)", 'sources')} and ${isChosen("split_part(subject, '/', 2)", 'clusters')}`,
    asPeriods: true,
  },
  variables: clusterVariables(),
  panels: [
    stat(
      'Uptime',
      'Up time over up, down and missing time.',
      'percentunit',
      total('sum(up_hours) / nullif(sum(up_hours + down_hours + coalesce(missing_replica_hours, 0)), 0)'),
    ).decimals(2),
    stat(
      'MTBF',
      "One replica's mean up time between outages.",
      'h',
      total('sum(up_hours) / nullif(sum(outages), 0)::float8'),
    ),
    stat('MTTR', 'The mean down time of an outage.', 'h', total('sum(down_hours) / nullif(sum(outages), 0)::float8')),
    stat(
      'Lost GPU-hours',
      'Down and missing time, times GPUs. Not known if a GPU count is not.',
      'short',
      total('case when every(lost_gpu_hours is not null) then sum(lost_gpu_hours) end'),
    ),
    stateTimeline(
      'Replicas',
      'The state of each replica, the most often down first. Time that was not observed is blank.',
      { up: 'green', down: 'red', starting: 'blue', stopped: 'text' },
      `
with span as (
  select concat_ws('/', source, cluster, replica_id) as name, nullif(state, 'unknown') as state,
    greatest(valid_from, ${START}) as since, least(valid_to, now(), ${UNTIL}) as until,
    lead(valid_from) over (partition by source, cluster_id, replica_id order by valid_from) as next_since,
    count(*) filter (where state = 'down') over (partition by source, cluster_id, replica_id) as downs
  from gpuledger.replica_history
  where ${IN_WINDOW} and ${IN_REPLICAS}
)
select time, name, state
from (
  select since, name, state, downs from span
  union all
  select until, name, null, downs from span where until is distinct from next_since
) change (time, name, state, downs)
order by downs desc, name, time`,
    ),
    timeSeries(
      'Replicas up against wanted',
      'The fewest replicas up in each step, and the number wanted.',
      'short',
      `
with seen as (
  select time, source || '/' || cluster as name, min(replicas_up) as up, max(replicas_wanted) as wanted
  from gpuledger.cluster_history,
    generate_series(
      ${bucketOf(`greatest(valid_from, ${START})`)},
      least(valid_to, now(), ${UNTIL}) - interval '1 microsecond',
      ${STEP}
    ) as time
  where ${IN_WINDOW} and ${IN_CLUSTERS} and ${IN_GPUS} and state <> 'unknown'
  group by 1, 2
)
select time, name || ' ' || word as metric, case word when 'up' then up else wanted end as replicas
from ${BUCKETS} as time
cross join (select distinct name from seen) names
cross join unnest(array['up', 'wanted']) as word
left join seen using (time, name)
order by time`,
    )
      .min(0)
      .decimals(0)
      .overrideByRegexp('.* wanted', [{ id: 'custom.lineStyle', value: { fill: 'dash', dash: [6, 6] } }]),
    timeSeries(
      'Disk use',
      "The fullest disk among each cluster's replicas.",
      'percentunit',
      `
with seen as (
  select ${bucketOf('time')} as time, source, cluster, max(used_bytes::float8 / total_bytes) as used
  from gpuledger.disk_usage
  where $__timeFilter(time) and ${IN_CLUSTERS}
  group by 1, 2, 3
)
select time, source || '/' || cluster as metric, used
from ${BUCKETS} as time
cross join (select distinct source, cluster from seen) names
left join seen using (time, source, cluster)
order by time`,
    )
      // Samples are a little over 15 minutes apart, and a shorter step would show gaps that are none.
      .interval('30m')
      .min(0)
      .max(1),
    table(
      'Clusters',
      'All up is the share of time with every wanted replica up, which is what a training job feels.',
      { ...UNITS, 'All up': 'percentunit', Missing: 'h' },
      `
select name as "Cluster", all_up_ratio as "All up", ${FIGURES}, missing_replica_hours as "Missing"
from gpuledger.reliability(${WINDOW}, 'cluster', ${FILTERS})
order by uptime_ratio`,
    ),
    table(
      'Worst nodes',
      'The 20 nodes with the most down time.',
      UNITS,
      `
select name as "Node", ${FIGURES}
from gpuledger.reliability(${WINDOW}, 'node', ${FILTERS})
where outages > 0 and id is not null
order by down_hours desc
limit 20`,
    ),
    table(
      'Outages',
      'The latest 500. Down time and GPU-hours count only what is inside the window.',
      { Down: 's', Unknown: 's' },
      `
select started_at as "Started", ended_at as "Ended", coalesce(ended_as, 'still open') as "Outcome", cluster as "Cluster",
  replica_id as "Replica", coalesce(node_hostname, node_id) as "Node", down_seconds as "Down", unknown_seconds as "Unknown",
  round(lost_gpu_hours::numeric, 1)::float8 as "Lost GPU-hours", coalesce(status_reason, status) as "Why"
from gpuledger.outages_between(${WINDOW}, ${FILTERS})
order by started_at desc
limit 500`,
    ).span(24),
  ],
});
