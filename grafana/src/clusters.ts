import { BigValueTextMode, ReduceDataOptionsBuilder } from '@grafana/grafana-foundation-sdk/common';
import { filtersFor } from '../../src/settings/filters.ts';
import { clusterAlerts, dashboard } from './dashboard.ts';
import { colouredText, FULL_WIDTH, MONEY, stat, stateTimeline, table, timeSeries } from './panels.ts';
import { bucketOf, STEP, WINDOW, withGaps } from './sql.ts';
import { filterArguments, filterVariables } from './variables.ts';

const FILTERS = filterArguments('clusters');
const WHOLE_CLUSTERS = filterArguments(
  'clusters',
  Object.fromEntries(filtersFor('placement').map(({ name }) => [name, null])),
);
/** `disk_history` is quickest with a step of whole half hours. */
const HALF_HOURS = "greatest(round($__interval_ms / 1800000.0), 1) * interval '30 minutes'";

const total = (column: string) =>
  `select (select ${column} from gpuledger.reliability(${WINDOW}, 'all', ${FILTERS})) as value`;

const FIGURES = `uptime_ratio as "Uptime", case when not reports_faults then 'at most' end as "Bound",
  outages as "Outages", preemptions as "Preemptions", down_hours as "Down", unknown_hours as "Unknown",
  mtbf_hours as "MTBF", mttr_hours as "MTTR", round(lost_gpu_hours::numeric, 1)::float8 as "Lost GPU-hours"`;
const UNITS = { Uptime: 'percentunit', Down: 'h', Unknown: 'h', MTBF: 'h', MTTR: 'h' };

const STATE_COLOURS = { up: 'green', down: 'red', starting: 'blue', maintenance: 'purple', stopped: 'text' };

export const providersTable = () =>
  table(
    'Providers',
    'Preemptions are counted apart from faults, and lower no uptime.',
    UNITS,
    `
select name as "Provider", ${FIGURES}
from gpuledger.reliability(${WINDOW}, 'provider', ${FILTERS})
order by uptime_ratio`,
  ).span(FULL_WIDTH);

export const gpuErrorsTable = () =>
  table(
    'GPU errors',
    'The latest 500 Xids. Only a source of type prometheus reports them, and they are not counted as down time.',
    { Xid: 'none' },
    `
select seen_at as "Seen", cluster as "Cluster", coalesce(node_hostname, replica_id) as "Node",
  coalesce(gpu_index::text, gpu_id) as "GPU", code as "Xid", replace(class, '_', ' ') as "Class",
  concat_ws(' ', meaning, case when not is_age_known then '(it may be much older)' end) as "Meaning"
from gpuledger.gpu_errors_between(${WINDOW}, ${FILTERS})
order by seen_at desc
limit 500`,
  )
    .span(FULL_WIDTH)
    .overrideByName('Class', colouredText({ 'out of service': 'red' }));

export const clusters = dashboard({
  name: 'clusters',
  description: 'Which replicas and nodes failed, for how long, and what that cost.',
  alerts: clusterAlerts(['replica_down', 'cluster_degraded', 'cluster_gone', 'disk_full', 'gpu_error', 'gpus_idle']),
  variables: filterVariables('clusters'),
  panels: [
    stat(
      'Uptime',
      'Up time over up, down and missing time. It is an upper bound where a provider does not tell of faults.',
      'percentunit',
      `
select case when reports_faults is false then 'at most' else ' ' end as bound, uptime_ratio as value
from (select) as at_least_one_row
left join gpuledger.reliability(${WINDOW}, 'all', ${FILTERS}) on true`,
    )
      .decimals(2)
      // Grafana names each value of a table after the text in its row.
      .reduceOptions(new ReduceDataOptionsBuilder().values(true))
      .textMode(BigValueTextMode.ValueAndName),
    stat('MTBF', "One replica's mean up time between outages.", 'h', total('mtbf_hours')),
    stat('MTTR', 'The mean down time of an outage.', 'h', total('mttr_hours')),
    stat(
      'Lost GPU-hours',
      'Down and missing time, times GPUs. Not known if a GPU count is not.',
      'short',
      total('lost_gpu_hours'),
    ),
    stateTimeline(
      'Replicas',
      'The state of each replica, the most often down first. Time that was not observed is blank.',
      STATE_COLOURS,
      `
with span as (
  select concat_ws('/', source, cluster, replica_id) as name, nullif(state, 'unknown') as state,
    started_at as since, ended_at as until,
    lead(started_at) over (partition by source, cluster_id, replica_id order by started_at) as next_since,
    count(*) filter (where state = 'down') over (partition by source, cluster_id, replica_id) as downs
  from gpuledger.replica_states(${WINDOW}, ${FILTERS})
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
      withGaps(
        `select time, name || ' ' || word, replicas
  from (
    select time, source || '/' || cluster as name, min(replicas_up) as up, max(replicas_wanted) as wanted
    from gpuledger.cluster_states(${WINDOW}, ${WHOLE_CLUSTERS}),
      generate_series(${bucketOf('started_at')}, ended_at - interval '1 microsecond', ${STEP}) as time
    where state <> 'unknown'
    group by 1, 2
  ) step, lateral (values ('up', up), ('wanted', wanted)) line (word, replicas)`,
        'replicas',
      ),
    )
      .min(0)
      .decimals(0)
      .overrideByRegexp('.* wanted', [{ id: 'custom.lineStyle', value: { fill: 'dash', dash: [6, 6] } }]),
    timeSeries(
      'Disk use',
      "The fullest disk among each cluster's replicas.",
      'percentunit',
      withGaps(
        `select time, source || '/' || cluster, max_used_ratio
  from gpuledger.disk_history(${WINDOW}, ${HALF_HOURS}, ${WHOLE_CLUSTERS})`,
        'used',
        HALF_HOURS,
      ),
    )
      // Samples are a little over 15 minutes apart, and a shorter step would show gaps that are none.
      .interval('30m')
      .min(0)
      .max(1),
    table(
      'Replicas now',
      "The 500 least healthy. A blank is not known. The price is the replica's own, and a contract may replace it.",
      { 'Per hour': MONEY },
      `
select cluster as "Cluster", replica_id as "Replica", state as "State", state_since as "Since", replica_gpu as "GPU",
  gpu_count as "GPUs", gpus_allocated as "Allocated", gpus_busy as "Busy", provider as "Provider", market as "Market",
  price_per_hour::float8 as "Per hour", currency as "Currency"
from gpuledger.fleet_at(now(), ${FILTERS})
where replica_id is not null
order by state <> 'down', state = 'up', cluster, replica_id
limit 500`,
    )
      .span(FULL_WIDTH)
      .overrideByName('State', colouredText(STATE_COLOURS)),
    table(
      'Clusters',
      'All up is the share of time with every wanted replica up, which is what a training job feels.',
      { ...UNITS, 'All up': 'percentunit', Missing: 'h', Maintenance: 'h' },
      `
select name as "Cluster", all_up_ratio as "All up", ${FIGURES}, missing_replica_hours as "Missing",
  maintenance_hours as "Maintenance"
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
    providersTable(),
    table(
      'Causes',
      'The outages with down time in the window, counted by the start of their reason.',
      { Down: 'h', Median: 'h' },
      `
select coalesce(cause, 'not given') as "Cause", outages as "Outages", nodes as "Nodes", down_hours as "Down",
  median_outage_hours as "Median", round(lost_gpu_hours::numeric, 1)::float8 as "Lost GPU-hours"
from gpuledger.outage_causes(${WINDOW}, ${FILTERS})`,
    ).span(FULL_WIDTH),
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
    ).span(FULL_WIDTH),
    gpuErrorsTable(),
  ],
});
