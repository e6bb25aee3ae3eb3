// "npm run generate" writes this file from a migrated database.
import type { SQL } from 'drizzle-orm';
import type { Fields } from '../model/values.ts';

export interface Rows {
  /** Each time that a rule fired for a subject. ended_at is NULL while it is firing. ended_as is resolved, or dropped if the rule left the settings. */
  alert_history: {
    rule: string;
    condition: string;
    subject: string;
    text: string;
    fired_at: Date;
    ended_at: Date | null;
    ended_as: string | null;
    labels: Fields;
  };
  /** The rows of alert_history that were firing at some time in a window. */
  alerts_between: {
    rule: string;
    condition: string;
    subject: string;
    text: string;
    fired_at: Date;
    ended_at: Date | null;
    ended_as: string | null;
    labels: Fields;
  };
  /** The rows of firing_alerts. */
  alerts_now: {
    rule: string | null;
    condition: string | null;
    subject: string | null;
    text: string | null;
    fired_at: Date | null;
    is_silenced: boolean | null;
    held_because: string | null;
    labels: Fields | null;
    since: Date | null;
    is_resolving: boolean | null;
    silence_ids: number[] | null;
  };
  /** How far each feed in service has come in reading its own past. */
  backfill_status: {
    source: string;
    feed: string;
    since: Date;
    until: Date;
    read_until: Date;
    share_read: number;
    finished_at: Date | null;
    last_error: string | null;
  };
  /** The cheapest offers at the end of a window, each beside the row of price_summary for its GPU and market, which is in ranked_currency. */
  best_prices: {
    gpu: string;
    market: string;
    currency: string;
    in_stock: boolean | null;
    rank: number | null;
    price_per_gpu_hour: number | null;
    price_per_hour: number | null;
    extras_per_hour: number | null;
    gpu_count: number | null;
    provider: string | null;
    data_center: string | null;
    region: string | null;
    country: string | null;
    cloud_id: string | null;
    source: string | null;
    prepaid_hours: number | null;
    ranked_price: number | null;
    ranked_currency: string;
    ranked_price_per_gb: number | null;
    best_price: number | null;
    percent_above_usual: number | null;
    usual_price: number | null;
    min_price: number | null;
    in_stock_hours: number | null;
    observed_hours: number | null;
    daily_best_prices: (number | null)[] | null;
    best_extras_per_gpu_hour: number | null;
    is_observed: boolean | null;
    missing_sources: string[] | null;
    unconverted_currencies: string[] | null;
  };
  /** The messages that wait for each channel or that it refused, and why. */
  channel_status: {
    channel: string;
    waiting: number;
    oldest_waiting_at: Date | null;
    last_delivered_at: Date | null;
    last_error: string | null;
    refused: number;
    last_refused_at: Date | null;
    last_refusal: string | null;
    in_service: boolean;
    is_failing: boolean;
  };
  /** The offers in stock and the list prices at a time, ranked within each GPU and market. Those with no price come last. At one price, fewer GPUs come first. max_rank leaves out the later ranks, except the cheapest in each currency. total_per_hour includes extras. */
  cheapest_offers: {
    gpu: string;
    market: string;
    ranked_currency: string | null;
    rank: number;
    ranked_price: number | null;
    ranked_price_per_gb: number | null;
    offer_id: string;
    source: string;
    provider: string | null;
    cloud_id: string | null;
    gpu_count: number;
    region: string | null;
    data_center: string | null;
    country: string | null;
    price_per_gpu_hour: number | null;
    price_per_hour: number | null;
    extras_per_hour: number | null;
    currency: string | null;
    prepaid_hours: number | null;
    total_per_hour: number | null;
    offer_count: number;
    interruptions: string | null;
  };
  /** The bill, the uptime, the credit that an SLA gives and the value that was lost, for each replica or cluster. credits is JSON such as {"99.5": 10}. Group rows by recorded_as, which names the cluster and each import that is taken for it. shared_with names other clusters that had its name and one of its replica ids. */
  claim: {
    name: string;
    currency: string;
    bill: number | null;
    down_hours: number;
    uptime_ratio: number | null;
    credit_percent: number | null;
    credit: number | null;
    lost_value: number | null;
    price_per_healthy_gpu_hour: number | null;
    market_price_per_gpu_hour: number | null;
    source: string | null;
    cluster: string;
    replica_id: string | null;
    gpu: string | null;
    rented_hours: number;
    unobserved_hours: number;
    excluded_hours: number;
    short_hours: number;
    missing_hours: number;
    healthy_gpu_hours: number | null;
    is_final: boolean;
    unrecorded_hours: number;
    unattributed_hours: number;
    cluster_id: string | null;
    recorded_as: string[];
    cluster_rented_hours: number;
    cluster_not_rented_hours: number;
    cluster_unobserved_hours: number;
    shared_with: string[];
    shared_hours: number;
    unconverted_currencies: string[] | null;
    shortfall_gpu_hours: number;
    reports_faults: boolean;
  };
  /** Each outage and each run of missing time in a window, with the hours that an SLA counts and those that it does not. Only down_hours count. */
  claim_outages: {
    source: string | null;
    cluster: string;
    replica_id: string | null;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    started_at: Date;
    ended_at: Date | null;
    status_reason: string | null;
    down_hours: number;
    excluded_hours: number;
    short_hours: number;
    other_hours: number;
    cluster_id: string | null;
    is_missing: boolean | null;
  };
  /** The sums of the rows of claim for each cluster, in less time than those take. A sum is NULL if any of its parts is. With only_cluster, which is written SOURCE/ID, it gives that cluster's row. */
  claim_totals: {
    cluster: string;
    recorded_as: string[];
    claim_rows: number;
    bill: number | null;
    credit: number | null;
    lost_value: number | null;
    down_hours: number;
    rented_hours: number;
    shortfall_gpu_hours: number;
    reports_faults: boolean;
    is_final: boolean;
    unrecorded_hours: number;
    unattributed_hours: number;
    cluster_unobserved_hours: number;
    shared_with: string[];
    shared_hours: number;
  };
  /** Each period [valid_from, valid_to) in which a cluster was seen in one state. valid_to is NULL while it lasts. */
  cluster_history: {
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    state: string | null;
    state_since: Date | null;
    status: string | null;
    status_reason: string | null;
    gpu: string | null;
    gpus_per_replica: number | null;
    replicas_wanted: number | null;
    replicas_up: number | null;
    replicas_missing: number | null;
    details: Fields | null;
    valid_from: Date | null;
    valid_to: Date | null;
    gpu_name: string | null;
    outage_started_at: Date | null;
  };
  /** The clusters that share a name with another in a window or now, each with a name that tells it apart. */
  cluster_namesakes: {
    source: string;
    cluster_id: string;
    cluster: string;
    distinct_name: string;
  };
  /** The state of each cluster through a window, cut at the window's edges. */
  cluster_states: {
    source: string;
    cluster_id: string;
    cluster: string;
    state: string;
    replicas_up: number | null;
    replicas_wanted: number | null;
    replicas_missing: number | null;
    started_at: Date;
    ended_at: Date;
  };
  /** The clusters that a filter on these names or ids lets through in a window, whatever they are called now. */
  clusters_named: {
    source: string | null;
    cluster_id: string | null;
  };
  /** The clusters whose state is known now. */
  clusters_now: {
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    state: string | null;
    state_since: Date | null;
    status: string | null;
    status_reason: string | null;
    gpu: string | null;
    gpus_per_replica: number | null;
    replicas_wanted: number | null;
    replicas_up: number | null;
    replicas_missing: number | null;
    details: Fields | null;
    gpu_name: string | null;
    outage_started_at: Date | null;
  };
  /** Each polled cluster that has had a replica up since a time, and its state now, which is gone if it is no longer listed. ran_out says that its state went stale before it was found gone. */
  clusters_that_served: {
    source: string;
    cluster_id: string;
    cluster: string;
    state: string;
    status_reason: string | null;
    first_seen_at: Date;
    first_name: string;
    known_until: Date;
    ran_out: boolean;
    served_until: Date | null;
    last_replicas_up: number | null;
    last_gpus: string[];
    last_regions: string[];
  };
  /** The contracts of the settings that were last stored. Where two cover one replica, the lower place counts. The argument contracts of a function is a JSON list of such rows, to count in their place. */
  contracts: {
    name: string;
    place: number;
    provider: string | null;
    price_per_gpu_hour: number;
    currency: string;
    since: Date | null;
    until: Date | null;
    time_zone: string;
    committed_gpus: number | null;
    filters: Fields;
    customer: string | null;
    reference: string | null;
    sla: Fields | null;
  };
  /** The credits that must go with the prices of a window, or of one moment. */
  data_credits: {
    source: string;
    credit: string;
  };
  /** Each host of a source with `describes`, now or in a window, and its node. With none, problem is no_node or ambiguous. */
  described_nodes: {
    source: string;
    host: string;
    describes: string;
    cluster_id: string | null;
    node: string | null;
    problem: string | null;
    is_machine: boolean;
    host_state: string;
    host_status_reason: string | null;
    node_state: string | null;
  };
  /** The fullest disk of each cluster, in each bucket that has a sample. */
  disk_history: {
    time: Date | null;
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    max_used_ratio: number | null;
  };
  /** Each replica's disk use, sampled every 15 minutes at most. */
  disk_usage: {
    time: Date | null;
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replica_id: string | null;
    used_bytes: number | null;
    total_bytes: number | null;
  };
  /** What one euro was worth in each currency, on each day that has a rate. */
  exchange_rates: {
    date: Date | null;
    currency: string | null;
    per_euro: number | null;
  };
  /** When a feed was fresh without a break. ended_at is NULL while that lasts. */
  feed_coverage: {
    source: string | null;
    feed: string | null;
    started_at: Date | null;
    ended_at: Date | null;
  };
  /** When a feed in service knew nothing. ended_at is NULL while that lasts. */
  feed_gaps: {
    source: string | null;
    feed: string | null;
    started_at: Date | null;
    ended_at: Date | null;
  };
  /** The rows of feed_gaps, cut to a window. is_open is true for a gap that still lasts, and is_cut for one that began before the window or ended after it. */
  feed_gaps_between: {
    source: string;
    feed: string;
    started_at: Date;
    ended_at: Date;
    gap_seconds: number;
    is_open: boolean;
    is_cut: boolean;
  };
  /** How each feed in service is doing now. A poll that a shutdown interrupted is no failure, and one that is dated in the future is ignored. */
  feed_status: {
    source: string;
    feed: string;
    kind: string;
    last_success_at: Date | null;
    is_fresh: boolean;
    fresh_until: Date | null;
    consecutive_failures: number;
    last_poll_at: Date | null;
    last_outcome: string | null;
    last_error: string | null;
  };
  /** Every feed that the ledger has had, the retired and the imported too. origin is poll or import. credit is what its licence asks to be shown. */
  feeds: {
    source: string;
    feed: string;
    kind: string;
    origin: string;
    scope: Fields | null;
    in_service: boolean;
    last_snapshot_at: Date | null;
    retired_at: Date | null;
    first_snapshot_at: Date | null;
    snapshots: number | null;
    outages: number | null;
    credit: string | null;
    is_second_hand: boolean;
    describes: string | null;
  };
  /** Every name that each shared filter can match, for offers and for clusters. */
  filter_values: {
    kind: string | null;
    filter: string | null;
    name: string | null;
  };
  /** The alerts that are firing. text says how things were at the last check, and since says from when. held_because says why one can neither be confirmed nor resolve. is_resolving is true while it waits for resolve_after. */
  firing_alerts: {
    rule: string;
    condition: string;
    subject: string;
    text: string;
    fired_at: Date;
    is_silenced: boolean;
    held_because: string | null;
    labels: Fields;
    since: Date;
    is_resolving: boolean;
    silence_ids: number[];
  };
  /** Each replica at a time beside its cluster, the unhealthy first. A cluster that lists no replica has one row. Disks and use are given only for now(). state and state_since are the replica's, and status_reason and gpu are the cluster's. */
  fleet_at: {
    source: string;
    cluster_id: string;
    cluster: string;
    cluster_state: string;
    cluster_state_since: Date;
    status_reason: string | null;
    gpu: string | null;
    replicas_up: number | null;
    replicas_wanted: number | null;
    replica_id: string | null;
    state: string | null;
    state_since: Date | null;
    status: string | null;
    replica_status_reason: string | null;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu_count: number | null;
    disk_used_bytes: number | null;
    disk_total_bytes: number | null;
    replica_gpu: string | null;
    provider: string | null;
    market: string | null;
    price_per_hour: number | null;
    currency: string | null;
    is_preempted: boolean | null;
    reports_faults: boolean | null;
    gpus_allocated: number | null;
    gpus_busy: number | null;
  };
  /** The rows of reliability per cluster, replica and node together, in little more time than one of those takes. With worst, it gives only so many replicas and nodes, those of the lowest uptime. failed_peers counts all of a row's kind that have an id and an outage. */
  fleet_reliability: {
    per: string;
    source: string | null;
    id: string | null;
    name: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replicas: number;
    up_hours: number;
    down_hours: number;
    starting_hours: number;
    unknown_hours: number;
    uptime_ratio: number | null;
    outages: number;
    mtbf_hours: number | null;
    mttr_hours: number | null;
    median_outage_hours: number | null;
    lost_gpu_hours: number | null;
    all_up_ratio: number | null;
    missing_replica_hours: number | null;
    maintenance_hours: number;
    preemptions: number;
    reports_faults: boolean;
    failed_peers: number;
  };
  /** Each cluster now, the unhealthy first, with its replicas counted by state and its GPUs by use. A count that is not known is NULL. A preempted replica is not counted as down. */
  fleet_summary: {
    source: string;
    cluster_id: string;
    cluster: string;
    state: string;
    replicas_wanted: number | null;
    replicas_missing: number | null;
    replicas_up: number | null;
    replicas_down: number | null;
    replicas_starting: number | null;
    replicas_maintenance: number | null;
    replicas_stopped: number | null;
    replicas_preempted: number | null;
    replicas_unknown: number | null;
    used_gpus: number | null;
    idle_gpus: number | null;
    unknown_use_gpus: number | null;
  };
  /** Each Xid that a GPU began to show, with its meaning. */
  gpu_errors: {
    seen_at: Date | null;
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replica_id: string | null;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu: string | null;
    gpu_index: number | null;
    gpu_id: string | null;
    code: number | null;
    class: string | null;
    meaning: string | null;
    is_age_known: boolean | null;
    is_from_past: boolean | null;
  };
  /** The Xids that GPUs began to show in a window, with their meaning. They are events, and never down time. */
  gpu_errors_between: {
    seen_at: Date;
    source: string;
    cluster_id: string;
    cluster: string;
    replica_id: string;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu: string | null;
    gpu_index: number | null;
    gpu_id: string;
    code: number;
    class: string | null;
    meaning: string | null;
    is_age_known: boolean;
    is_from_past: boolean;
  };
  /** What an hour costs now, for each cluster, provider, contract and GPU. */
  hourly_costs: {
    source: string | null;
    cluster_id: string | null;
    cluster: string;
    provider: string;
    contract: string | null;
    gpu: string | null;
    gpus: number | null;
    cost_per_hour: number | null;
    currency: string;
    unpriced_gpus: number;
    uncounted_replicas: number;
    unobserved_gpus: number;
    unconverted_currencies: string[];
  };
  /** Each replica that is up with GPUs that have been unused for idle_for, and what those have cost since they were last used. undecided_gpus may be idle too, and keep an alert from resolving. A NULL in_currency skips the prices, which are most of the work. */
  idle_gpus: {
    source: string;
    cluster_id: string;
    cluster: string;
    replica_id: string;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu: string | null;
    gpu_count: number;
    idle_gpus: number;
    idle_since: Date | null;
    idle_gpu_hours: number;
    idle_cost: number | null;
    currency: string | null;
    unpriced_gpu_hours: number;
    undecided_gpus: number;
  };
  /** Each way to rent some GPUs, or some GPU memory, now for a while, by what would be paid in all. List prices are ranked apart. The cost is machines × paid_hours × (price + extras). is_interconnected is NULL for several machines that may not share their interconnect. in_stock_ratio is over the last 30 days. */
  job_costs: {
    rank: number;
    total_cost: number;
    ranked_currency: string | null;
    gpu: string;
    market: string;
    provider: string | null;
    source: string;
    machines: number;
    gpu_count: number;
    paid_hours: number | null;
    own_total_cost: number;
    price_per_gpu_hour: number | null;
    extras_per_hour: number | null;
    currency: string | null;
    prepaid_hours: number | null;
    is_interconnected: boolean | null;
    interconnect_type: string | null;
    is_list_price: boolean;
    is_stock_confirmed: boolean | null;
    in_stock_ratio: number | null;
    offer_id: string | null;
    cloud_id: string | null;
    region: string | null;
    data_center: string | null;
    country: string | null;
    total_gpu_memory_gb: number | null;
  };
  /** The median over providers of their best prices per GPU-hour, in buckets of one step. */
  median_history: {
    time: Date;
    gpu: string;
    market: string;
    ranked_currency: string;
    median_price: number | null;
    provider_count: number | null;
    provider_names: string[];
    provider_prices: (number | null)[];
  };
  /** Each GPU model's best price, index, stock and providers at the end of a window, and the median change of the providers that had a price at both of its ends. The markets are on_demand and list unless others are named. Unless is_observed, a stale offer may be cheaper than best_price. */
  model_summary: {
    gpu_model: string;
    labels: string[];
    best_price: number | null;
    ranked_currency: string;
    best_price_per_gb: number | null;
    best_gpu: string | null;
    best_market: string | null;
    best_provider: string | null;
    best_gpu_count: number | null;
    best_prepaid_hours: number | null;
    best_extras_per_gpu_hour: number | null;
    index_price: number | null;
    index_segment: string | null;
    change_percent: number | null;
    in_stock: boolean | null;
    offers: number | null;
    in_stock_ratio: number | null;
    provider_count: number | null;
    other_markets: string[];
    is_observed: boolean;
    missing_sources: string[];
    unconverted_currencies: string[];
  };
  /** The sums of each contract's claim for each month, the latest first. They are converted at the rate of the month's end. With most_rows, the months that follow once the claims have had so many rows are listed without their sums. */
  monthly_claims: {
    contract: string;
    month: string;
    is_final: boolean;
    is_worked_out: boolean;
    currency: string;
    bill: number | null;
    credit: number | null;
    lost_value: number | null;
    down_hours: number | null;
    is_lower_bound: boolean | null;
    converted_currency: string;
    converted_bill: number | null;
    converted_credit: number | null;
    converted_lost_value: number | null;
  };
  /** Each listing, delisting, price change and stock change, found against the last known state. event is listed, delisted, price_changed or stock_changed. Neither a gap nor a first snapshot makes one. */
  offer_events: {
    offer_id: string | null;
    source: string | null;
    feed: string | null;
    provider: string | null;
    cloud_id: string | null;
    gpu: string | null;
    gpu_model: string | null;
    gpu_memory_gb: number | null;
    form_factor: string | null;
    gpu_count: number | null;
    multi_node: boolean | null;
    market: string | null;
    region: string | null;
    data_center: string | null;
    country: string | null;
    price_per_hour: number | null;
    price_per_gpu_hour: number | null;
    currency: string | null;
    extras_per_hour: number | null;
    stock: string | null;
    in_stock: boolean | null;
    interconnect_type: string | null;
    interconnect_gbps: number | null;
    prepaid_hours: number | null;
    is_variable_price: boolean | null;
    vcpus: number | null;
    memory_gb: number | null;
    disk_gb: number | null;
    details: Fields | null;
    time: Date | null;
    event: string | null;
    previous_price_per_hour: number | null;
    previous_stock: string | null;
    gpu_name: string | null;
  };
  /** offer_events within a window, under the shared filters. */
  offer_events_between: {
    offer_id: string | null;
    source: string | null;
    feed: string | null;
    provider: string | null;
    cloud_id: string | null;
    gpu: string | null;
    gpu_model: string | null;
    gpu_memory_gb: number | null;
    form_factor: string | null;
    gpu_count: number | null;
    multi_node: boolean | null;
    market: string | null;
    region: string | null;
    data_center: string | null;
    country: string | null;
    price_per_hour: number | null;
    price_per_gpu_hour: number | null;
    currency: string | null;
    extras_per_hour: number | null;
    stock: string | null;
    in_stock: boolean | null;
    interconnect_type: string | null;
    interconnect_gbps: number | null;
    prepaid_hours: number | null;
    is_variable_price: boolean | null;
    vcpus: number | null;
    memory_gb: number | null;
    disk_gb: number | null;
    details: Fields | null;
    time: Date | null;
    event: string | null;
    previous_price_per_hour: number | null;
    previous_stock: string | null;
    gpu_name: string | null;
  };
  /** Each period [valid_from, valid_to) in which an offer was seen in one state. valid_to is NULL while it lasts. */
  offer_history: {
    offer_id: string | null;
    source: string | null;
    feed: string | null;
    provider: string | null;
    cloud_id: string | null;
    gpu: string | null;
    gpu_model: string | null;
    gpu_memory_gb: number | null;
    form_factor: string | null;
    gpu_count: number | null;
    multi_node: boolean | null;
    market: string | null;
    region: string | null;
    data_center: string | null;
    country: string | null;
    price_per_hour: number | null;
    price_per_gpu_hour: number | null;
    currency: string | null;
    extras_per_hour: number | null;
    stock: string | null;
    in_stock: boolean | null;
    interconnect_type: string | null;
    interconnect_gbps: number | null;
    prepaid_hours: number | null;
    is_variable_price: boolean | null;
    vcpus: number | null;
    memory_gb: number | null;
    disk_gb: number | null;
    details: Fields | null;
    valid_from: Date | null;
    valid_to: Date | null;
    gpu_name: string | null;
  };
  /** The offers that were listed at a time. None while nothing was known. */
  offers_at: {
    offer_id: string | null;
    source: string | null;
    feed: string | null;
    provider: string | null;
    cloud_id: string | null;
    gpu: string | null;
    gpu_model: string | null;
    gpu_memory_gb: number | null;
    form_factor: string | null;
    gpu_count: number | null;
    multi_node: boolean | null;
    market: string | null;
    region: string | null;
    data_center: string | null;
    country: string | null;
    price_per_hour: number | null;
    price_per_gpu_hour: number | null;
    currency: string | null;
    extras_per_hour: number | null;
    stock: string | null;
    in_stock: boolean | null;
    interconnect_type: string | null;
    interconnect_gbps: number | null;
    prepaid_hours: number | null;
    is_variable_price: boolean | null;
    vcpus: number | null;
    memory_gb: number | null;
    disk_gb: number | null;
    details: Fields | null;
    gpu_name: string | null;
  };
  /** The offers that fresh feeds list now. */
  offers_now: {
    offer_id: string | null;
    source: string | null;
    feed: string | null;
    provider: string | null;
    cloud_id: string | null;
    gpu: string | null;
    gpu_model: string | null;
    gpu_memory_gb: number | null;
    form_factor: string | null;
    gpu_count: number | null;
    multi_node: boolean | null;
    market: string | null;
    region: string | null;
    data_center: string | null;
    country: string | null;
    price_per_hour: number | null;
    price_per_gpu_hour: number | null;
    currency: string | null;
    extras_per_hour: number | null;
    stock: string | null;
    in_stock: boolean | null;
    interconnect_type: string | null;
    interconnect_gbps: number | null;
    prepaid_hours: number | null;
    is_variable_price: boolean | null;
    vcpus: number | null;
    memory_gb: number | null;
    disk_gb: number | null;
    details: Fields | null;
    gpu_name: string | null;
  };
  /** How many offers with no country were in stock in a window. A filter on countries leaves them out. */
  offers_without_country: {
    source: string;
    offers: number;
  };
  /** Each PagerDuty incident that gpuledger opened and has not resolved. It cannot resolve one whose key is lost. is_over says that its alerts have ended. */
  open_incidents: {
    channel: string;
    rule: string | null;
    title: string;
    dedup_key: string;
    is_over: boolean | null;
    key_lost_at: Date | null;
  };
  /** The outages with down time in a window, counted by their cause. A cause is the part of a reason before its first colon. */
  outage_causes: {
    cause: string | null;
    outages: number;
    nodes: number;
    down_hours: number;
    median_outage_hours: number;
    lost_gpu_hours: number | null;
    last_started_at: Date;
  };
  /** Each run of down time of one replica. ended_at is NULL while it lasts. The replica's columns are those at its start. */
  outages: {
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replica_id: string | null;
    kind: string | null;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu: string | null;
    gpu_count: number | null;
    status: string | null;
    status_reason: string | null;
    details: Fields | null;
    started_at: Date | null;
    ended_at: Date | null;
    ended_as: string | null;
    down_seconds: number | null;
    starting_seconds: number | null;
    unknown_seconds: number | null;
    lost_gpu_hours: number | null;
    provider: string | null;
    is_preempted: boolean | null;
  };
  /** The outages with down time in a window. Seconds and GPU-hours count only the time inside it. With latest, it saves time by leaving out some that have ended and are not among so many of the latest. */
  outages_between: {
    source: string;
    cluster_id: string;
    cluster: string;
    replica_id: string;
    kind: string | null;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu: string | null;
    gpu_count: number | null;
    status: string | null;
    status_reason: string | null;
    details: Fields | null;
    started_at: Date;
    ended_at: Date | null;
    ended_as: string | null;
    down_seconds: number;
    starting_seconds: number | null;
    unknown_seconds: number;
    lost_gpu_hours: number | null;
    provider: string | null;
    is_preempted: boolean | null;
  };
  /** The polls of a window that were not ok, counted by feed and kind of error. */
  poll_errors: {
    source: string;
    feed: string;
    error_kind: string | null;
    polls: number;
    last_at: Date;
    last_error: string;
  };
  /** How the polls of each feed went that started in a window. */
  poll_summary: {
    source: string;
    feed: string;
    polls: number;
    failed: number;
    partial: number;
    rejected: number | null;
    median_seconds: number | null;
  };
  /** Every attempt to read a feed, and every imported snapshot. outcome is ok, partial or failed. error_kind is auth, not_found, bad_request, rate_limited, server, network, timeout, deadline, redirect, too_large, bad_response, incomplete, rejected, dropout, clock, interrupted or internal. */
  polls: {
    source: string | null;
    feed: string | null;
    started_at: Date | null;
    finished_at: Date | null;
    outcome: string | null;
    error_kind: string | null;
    error: string | null;
    requests: number | null;
    items: number | null;
    rejected: number | null;
    changes: number | null;
  };
  /** Prices per GPU-hour of offers in stock, weighted by time, in buckets of one step. split_by: provider, region or source. avg_best_price_per_gpu_hour is the mean of the cheapest offer, and avg_price_per_gpu_hour that of all offers. */
  price_history: {
    time: Date;
    gpu: string;
    market: string;
    currency: string;
    provider: string | null;
    region: string | null;
    min_price_per_gpu_hour: number | null;
    avg_best_price_per_gpu_hour: number | null;
    avg_price_per_gpu_hour: number | null;
    in_stock_hours: number;
    observed_hours: number;
    complete_hours: number | null;
    source: string | null;
    unconverted_currencies: string[];
  };
  /** The market's price per GPU-hour of each GPU model: the median and quartiles over providers, in buckets of one step. */
  price_index: {
    time: Date;
    gpu_model: string;
    segment: string;
    median_price: number | null;
    low_price: number | null;
    high_price: number | null;
    provider_count: number;
    change_percent: number | null;
    currency: string;
    unconverted_currencies: string[];
  };
  /** The best price per GPU-hour at the end of a window, against the usual one: its mean over the window. daily_best_prices has that mean for each UTC day. */
  price_summary: {
    gpu: string;
    market: string;
    currency: string;
    in_stock: boolean | null;
    best_price: number | null;
    percent_above_usual: number | null;
    usual_price: number | null;
    min_price: number | null;
    in_stock_hours: number;
    observed_hours: number;
    daily_best_prices: (number | null)[] | null;
    best_extras_per_gpu_hour: number | null;
    is_observed: boolean | null;
    missing_sources: string[] | null;
    unconverted_currencies: string[];
  };
  /** Each provider's best and usual price and its stock, beside the median over providers, and a verdict on a quote. best_price and its extras are in currency, and other prices in ranked_currency. median_change_percent is since median_since, over the providers with a price at both times. A commitment at the quote beats on-demand above break_even_use_ratio. */
  provider_summary: {
    gpu: string;
    market: string;
    ranked_currency: string;
    rank: number | null;
    provider: string | null;
    source: string | null;
    in_stock: boolean | null;
    is_observed: boolean;
    ranked_price: number | null;
    best_price: number | null;
    best_extras_per_gpu_hour: number | null;
    gpu_count: number | null;
    prepaid_hours: number | null;
    usual_price: number | null;
    currency: string;
    in_stock_ratio: number | null;
    in_stock_hours: number;
    observed_hours: number;
    median_price: number | null;
    provider_count: number;
    median_change_percent: number | null;
    median_since: Date | null;
    cheaper_than_quote: number | null;
    quote_percent_above_median: number | null;
    percent_above_median: number | null;
    unconverted_currencies: string[];
    gpu_model: string;
    index_segment: string | null;
    index_provider_count: number | null;
    index_price: number | null;
    index_low_price: number | null;
    index_high_price: number | null;
    quote_percent_above_index: number | null;
    quote_verdict: string | null;
    on_demand_index_price: number | null;
    break_even_use_ratio: number | null;
  };
  /** Uptime, outages and lost GPU-hours within a window, per replica, cluster, node, gpu, region, provider or source, or of all. Under per replica, node or region, or a filter on regions or nodes, missing_replica_hours is NULL. */
  reliability: {
    source: string | null;
    id: string | null;
    name: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replicas: number;
    up_hours: number;
    down_hours: number;
    starting_hours: number;
    unknown_hours: number;
    uptime_ratio: number | null;
    outages: number;
    mtbf_hours: number | null;
    mttr_hours: number | null;
    median_outage_hours: number | null;
    lost_gpu_hours: number | null;
    all_up_ratio: number | null;
    missing_replica_hours: number | null;
    maintenance_hours: number;
    preemptions: number;
    reports_faults: boolean;
  };
  /** Each period [valid_from, valid_to) in which a replica was seen in one state. valid_to is NULL while it lasts. */
  replica_history: {
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replica_id: string | null;
    kind: string | null;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu: string | null;
    gpu_count: number | null;
    state: string | null;
    state_since: Date | null;
    outage_started_at: Date | null;
    status: string | null;
    status_reason: string | null;
    details: Fields | null;
    valid_from: Date | null;
    valid_to: Date | null;
    gpu_name: string | null;
    provider: string | null;
    market: string | null;
    price_per_hour: number | null;
    currency: string | null;
    is_preempted: boolean | null;
    reports_faults: boolean | null;
  };
  /** The state of each replica through a window, cut at the window's edges. With replica_ids, only those are read. */
  replica_states: {
    source: string;
    cluster_id: string;
    cluster: string;
    replica_id: string;
    state: string;
    status: string | null;
    status_reason: string | null;
    started_at: Date;
    ended_at: Date;
  };
  /** The replicas that were listed at a time. None while nothing was known. */
  replicas_at: {
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replica_id: string | null;
    kind: string | null;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu: string | null;
    gpu_count: number | null;
    state: string | null;
    state_since: Date | null;
    outage_started_at: Date | null;
    status: string | null;
    status_reason: string | null;
    details: Fields | null;
    gpu_name: string | null;
    provider: string | null;
    market: string | null;
    price_per_hour: number | null;
    currency: string | null;
    is_preempted: boolean | null;
    reports_faults: boolean | null;
  };
  /** The replicas whose state is known now, with their latest gauges. */
  replicas_now: {
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replica_id: string | null;
    kind: string | null;
    node_id: string | null;
    node_hostname: string | null;
    region: string | null;
    gpu: string | null;
    gpu_count: number | null;
    state: string | null;
    state_since: Date | null;
    outage_started_at: Date | null;
    status: string | null;
    status_reason: string | null;
    details: Fields | null;
    failed_health_checks: number | null;
    last_health_check_at: Date | null;
    disk_used_bytes: number | null;
    disk_total_bytes: number | null;
    gpu_name: string | null;
    provider: string | null;
    market: string | null;
    price_per_hour: number | null;
    currency: string | null;
    is_preempted: boolean | null;
    reports_faults: boolean | null;
    gpus_allocated: number | null;
    gpus_busy: number | null;
  };
  /** What kept each rule from seeing all that it should, at its last check. */
  rule_warnings: {
    rule: string;
    warning: string;
  };
  /** Each replica that another source listed at the same time under the same name or id, and so may count twice. */
  shared_nodes: {
    source: string;
    cluster_id: string;
    replica_id: string;
    other_source: string;
    other_cluster_id: string;
    other_replica_id: string;
    shared_hours: number;
  };
  /** The firing alerts that a silence is keeping from the channels. */
  silenced_alerts: {
    rule: string | null;
    subject: string | null;
    labels: Fields | null;
  };
  /** Each silence, past or present. rules is NULL if it covers every rule. */
  silences: {
    id: number;
    rules: string[] | null;
    filters: Fields;
    reason: string | null;
    started_at: Date;
    ends_at: Date;
    is_active: boolean | null;
    labels: Fields;
  };
  /** Every source that the ledger has, with how much it holds. state is polled, retired or imported. */
  source_summary: {
    source: string;
    kinds: string;
    state: string;
    first_snapshot_at: Date | null;
    last_snapshot_at: Date | null;
    snapshots: number;
    outages: number;
    credit: string | null;
    is_second_hand: boolean;
  };
  /** The sources that a filter on these names lets through. */
  sources_named: {
    source: string;
  };
  /** What was paid for GPUs in a window, how much of that was down or idle, and what an hour that did work cost. per is provider, contract, cluster, replica, gpu, month, day or all. */
  spend: {
    name: string;
    currency: string;
    gpu_hours: number | null;
    cost: number | null;
    down_cost: number | null;
    idle_cost: number | null;
    used_gpu_hours: number | null;
    price_per_used_gpu_hour: number | null;
    index_price_per_gpu_hour: number | null;
    unobserved_gpu_hours: number;
    unpriced_gpu_hours: number;
    price_per_gpu_hour: number | null;
    unknown_use_gpu_hours: number;
    shortfall_gpu_hours: number;
    list_price_gpu_hours: number;
    stopped_gpu_hours: number;
    uncounted_hours: number;
    unrecorded_hours: number;
    cluster_unobserved_hours: number;
    reports_faults: boolean;
    unconverted_currencies: string[];
    overlapping_contracts: string[];
    shared_with: string[];
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replica_id: string | null;
  };
  /** The rows of spend for several values of per, from one reading of the history. */
  spend_breakdown: {
    per: string;
    name: string;
    currency: string;
    gpu_hours: number | null;
    cost: number | null;
    down_cost: number | null;
    idle_cost: number | null;
    used_gpu_hours: number | null;
    price_per_used_gpu_hour: number | null;
    index_price_per_gpu_hour: number | null;
    unobserved_gpu_hours: number;
    unpriced_gpu_hours: number;
    price_per_gpu_hour: number | null;
    unknown_use_gpu_hours: number;
    shortfall_gpu_hours: number;
    list_price_gpu_hours: number;
    stopped_gpu_hours: number;
    uncounted_hours: number;
    unrecorded_hours: number;
    cluster_unobserved_hours: number;
    reports_faults: boolean;
    unconverted_currencies: string[];
    overlapping_contracts: string[];
    shared_with: string[];
    source: string | null;
    cluster_id: string | null;
    cluster: string | null;
    replica_id: string | null;
  };
  /** The clusters that their feed has been unable to read for stale_after. */
  stale_clusters: {
    source: string;
    feed: string;
    cluster_id: string;
    cluster: string;
    stale_since: Date;
    reason: string;
  };
  /** The offers that could be had when they were last seen, but of which nothing was known at a time. */
  stale_offers_at: {
    gpu: string | null;
    market: string | null;
    offer_id: string | null;
    source: string | null;
    provider: string | null;
    gpu_count: number | null;
    price_per_gpu_hour: number | null;
    currency: string | null;
    stale_since: Date | null;
  };
  /** Whether each GPU was in stock at a time. NULL when no feed was fresh, or the only stock was a stale offer. */
  stock_at: {
    gpu: string;
    market: string;
    in_stock: boolean | null;
    offers: number | null;
    last_seen_at: Date | null;
    is_observed: boolean | null;
    missing_sources: string[] | null;
  };
  /** The share of observed time in stock, by weekday and hour in a time zone. Monday is 1. */
  stock_by_hour: {
    gpu: string;
    market: string;
    iso_weekday: number;
    hour: number;
    in_stock_ratio: number | null;
    observed_hours: number;
  };
  /** The share of observed time in stock, and the mean number of offers, in buckets of one step. */
  stock_history: {
    time: Date;
    gpu: string;
    market: string;
    provider: string | null;
    region: string | null;
    in_stock_ratio: number | null;
    avg_offers: number | null;
    observed_hours: number;
    complete_hours: number | null;
    source: string | null;
  };
  /** Stock at the end of a window and over it: how often, for how long, and the best three hours of the day. The best hours need 48 observed hours. median_window_hours is the median run of stock that ended in a sell-out. */
  stock_summary: {
    gpu: string;
    market: string;
    in_stock: boolean | null;
    offers: number | null;
    last_seen_at: Date | null;
    in_stock_ratio: number | null;
    sell_outs: number;
    median_window_hours: number | null;
    best_hours_start: number | null;
    best_hours_ratio: number | null;
    observed_hours: number;
    missing_sources: string[] | null;
  };
  /** Each unbroken run of stock, cut at the window's edges. ended_at is NULL while it lasts. ended_as is sold_out, or unknown where a gap, a retirement or the window cut it. */
  stock_windows: {
    gpu: string | null;
    market: string | null;
    started_at: Date | null;
    ended_at: Date | null;
    ended_as: string | null;
    hours: number | null;
  };
  /** Each message that is waiting, or that was set aside. */
  undelivered_messages: {
    channel: string;
    rule: string | null;
    title: string;
    created_at: Date;
    refused_at: Date | null;
    last_error: string | null;
    message: Fields | null;
  };
  /** The rows of unknown_now that passed the filters when last seen. */
  unknown_clusters: {
    source: string;
    cluster_id: string;
    cluster: string;
    replica_id: string | null;
    gpu: string | null;
    unknown_since: Date;
  };
  /** Clusters (replica_id is NULL) and replicas that were there when last seen, but whose state has gone stale. */
  unknown_now: {
    source: string;
    cluster_id: string;
    cluster: string;
    replica_id: string | null;
    gpu: string | null;
    unknown_since: Date;
  };
  /** The use of each replica in each bucket in which it was up. The two counts are means over the time in which each was known. */
  use_history: {
    time: Date;
    source: string;
    cluster_id: string;
    cluster: string;
    replica_id: string;
    gpus_allocated: number | null;
    gpus_busy: number | null;
    up_gpu_hours: number | null;
    used_gpu_hours: number | null;
    idle_gpu_hours: number | null;
    unknown_use_gpu_hours: number | null;
  };
  /** The workers that are running. One whose settings are not in force stands by. problem says why one cannot record. */
  workers: {
    host: string;
    settings: string;
    started_at: Date | null;
    seen_at: Date | null;
    is_in_force: boolean;
    sources: string[];
    problem: string | null;
  };
}

export interface Arguments {
  alert_history: object;
  alerts_between: {
    since: Date | SQL;
    until: Date | SQL;
  };
  alerts_now: object;
  backfill_status: object;
  best_prices: {
    since: Date | SQL;
    until: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
    in_currency?: string | SQL | null;
    max_rank?: number | SQL | null;
  };
  channel_status: object;
  cheapest_offers: {
    at: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
    in_currency?: string | SQL | null;
    max_rank?: number | SQL | null;
  };
  claim: {
    since: Date | SQL;
    until: Date | SQL;
    price_per_gpu_hour: number | SQL;
    in_currency?: string | SQL | null;
    per?: string | SQL | null;
    credits?: string | SQL | null;
    min_outage?: string | SQL | null;
    excluded?: string | SQL | null;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    committed_gpus?: number | SQL | null;
    contract_since?: Date | SQL | null;
    contract_until?: Date | SQL | null;
  };
  claim_outages: {
    since: Date | SQL;
    until: Date | SQL;
    min_outage?: string | SQL | null;
    excluded?: string | SQL | null;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    committed_gpus?: number | SQL | null;
    contract_since?: Date | SQL | null;
    contract_until?: Date | SQL | null;
  };
  claim_totals: {
    since: Date | SQL;
    until: Date | SQL;
    price_per_gpu_hour: number | SQL;
    per?: string | SQL | null;
    credits?: string | SQL | null;
    min_outage?: string | SQL | null;
    excluded?: string | SQL | null;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    committed_gpus?: number | SQL | null;
    contract_since?: Date | SQL | null;
    contract_until?: Date | SQL | null;
    only_cluster?: string | SQL | null;
  };
  cluster_history: object;
  cluster_namesakes: {
    since: Date | SQL;
    until: Date | SQL;
  };
  cluster_states: {
    since: Date | SQL;
    until: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    sources?: string[] | SQL | null;
  };
  clusters_named: {
    names: string[] | SQL;
    since?: Date | SQL | null;
    until?: Date | SQL | null;
  };
  clusters_now: object;
  clusters_that_served: {
    since: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
  };
  contracts: object;
  data_credits: {
    since: Date | SQL;
    until: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  described_nodes: {
    since?: Date | SQL | null;
    until?: Date | SQL | null;
  };
  disk_history: {
    since: Date | SQL;
    until: Date | SQL;
    step: string | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    sources?: string[] | SQL | null;
  };
  disk_usage: object;
  exchange_rates: object;
  feed_coverage: object;
  feed_gaps: object;
  feed_gaps_between: {
    since: Date | SQL;
    until: Date | SQL;
    sources?: string[] | SQL | null;
  };
  feed_status: object;
  feeds: object;
  filter_values: object;
  firing_alerts: object;
  fleet_at: {
    at: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
  };
  fleet_reliability: {
    since: Date | SQL;
    until: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    worst?: number | SQL | null;
  };
  fleet_summary: {
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
  };
  gpu_errors: object;
  gpu_errors_between: {
    since: Date | SQL;
    until: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
  };
  hourly_costs: {
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    in_currency?: string | SQL | null;
    contracts?: string | SQL | null;
  };
  idle_gpus: {
    idle_for?: string | SQL | null;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    in_currency?: string | SQL | null;
  };
  job_costs: {
    gpus_needed: number | SQL;
    duration: string | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
    in_currency?: string | SQL | null;
    memory_needed_gb?: number | SQL | null;
  };
  median_history: {
    since: Date | SQL;
    until: Date | SQL;
    step: string | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
    in_currency?: string | SQL | null;
  };
  model_summary: {
    since: Date | SQL;
    until: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
    in_currency?: string | SQL | null;
  };
  monthly_claims: {
    in_currency?: string | SQL | null;
    contracts?: string | SQL | null;
    most_rows?: number | SQL | null;
  };
  offer_events: object;
  offer_events_between: {
    since: Date | SQL;
    until: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  offer_history: object;
  offers_at: {
    at: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  offers_now: object;
  offers_without_country: {
    since: Date | SQL;
    until: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  open_incidents: object;
  outage_causes: {
    since: Date | SQL;
    until: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
  };
  outages: object;
  outages_between: {
    since: Date | SQL;
    until: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    latest?: number | SQL | null;
  };
  poll_errors: {
    since: Date | SQL;
    until: Date | SQL;
    sources?: string[] | SQL | null;
  };
  poll_summary: {
    since: Date | SQL;
    until: Date | SQL;
    sources?: string[] | SQL | null;
  };
  polls: object;
  price_history: {
    since: Date | SQL;
    until: Date | SQL;
    step: string | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    split_by?: string | SQL | null;
    max_gpu_count?: number | SQL | null;
    calendar_zone?: string | SQL | null;
    in_currency?: string | SQL | null;
  };
  price_index: {
    since: Date | SQL;
    until: Date | SQL;
    step: string | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
    in_currency?: string | SQL | null;
    calendar_zone?: string | SQL | null;
  };
  price_summary: {
    since: Date | SQL;
    until: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
    in_currency?: string | SQL | null;
  };
  provider_summary: {
    since: Date | SQL;
    until: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
    in_currency?: string | SQL | null;
    quote?: number | SQL | null;
  };
  reliability: {
    since: Date | SQL;
    until: Date | SQL;
    per?: string | SQL | null;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    contracts?: string | SQL | null;
  };
  replica_history: object;
  replica_states: {
    since: Date | SQL;
    until: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    replica_ids?: string[] | SQL | null;
  };
  replicas_at: {
    at: Date | SQL;
  };
  replicas_now: object;
  rule_warnings: object;
  shared_nodes: {
    since: Date | SQL;
    until: Date | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
  };
  silenced_alerts: object;
  silences: object;
  source_summary: object;
  sources_named: {
    names?: string[] | SQL | null;
  };
  spend: {
    since: Date | SQL;
    until: Date | SQL;
    per?: string | SQL | null;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    in_currency?: string | SQL | null;
    time_zone?: string | SQL | null;
    contracts?: string | SQL | null;
  };
  spend_breakdown: {
    since: Date | SQL;
    until: Date | SQL;
    groupings: string[] | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
    in_currency?: string | SQL | null;
    time_zone?: string | SQL | null;
    contracts?: string | SQL | null;
  };
  stale_clusters: object;
  stale_offers_at: {
    at: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  stock_at: {
    at: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  stock_by_hour: {
    since: Date | SQL;
    until: Date | SQL;
    time_zone?: string | SQL | null;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  stock_history: {
    since: Date | SQL;
    until: Date | SQL;
    step: string | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    split_by?: string | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  stock_summary: {
    since: Date | SQL;
    until: Date | SQL;
    time_zone?: string | SQL | null;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  stock_windows: {
    since: Date | SQL;
    until: Date | SQL;
    gpus?: string[] | SQL | null;
    markets?: string[] | SQL | null;
    providers?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    countries?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    min_gpu_count?: number | SQL | null;
    multi_node?: boolean | SQL | null;
    max_gpu_count?: number | SQL | null;
  };
  undelivered_messages: object;
  unknown_clusters: {
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
  };
  unknown_now: object;
  use_history: {
    since: Date | SQL;
    until: Date | SQL;
    step: string | SQL;
    clusters?: string[] | SQL | null;
    gpus?: string[] | SQL | null;
    regions?: string[] | SQL | null;
    sources?: string[] | SQL | null;
    nodes?: string[] | SQL | null;
  };
  workers: object;
}

/** The SQL type of each argument, and the columns in order. A view has no arguments. */
export const SIGNATURES: Record<keyof Rows, { arguments: Record<string, string> | null; columns: string[] }> = {
  alert_history: {"arguments":null,"columns":["rule","condition","subject","text","fired_at","ended_at","ended_as","labels"]},
  alerts_between: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone"},"columns":["rule","condition","subject","text","fired_at","ended_at","ended_as","labels"]},
  alerts_now: {"arguments":null,"columns":["rule","condition","subject","text","fired_at","is_silenced","held_because","labels","since","is_resolving","silence_ids"]},
  backfill_status: {"arguments":null,"columns":["source","feed","since","until","read_until","share_read","finished_at","last_error"]},
  best_prices: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer","in_currency":"text","max_rank":"integer"},"columns":["gpu","market","currency","in_stock","rank","price_per_gpu_hour","price_per_hour","extras_per_hour","gpu_count","provider","data_center","region","country","cloud_id","source","prepaid_hours","ranked_price","ranked_currency","ranked_price_per_gb","best_price","percent_above_usual","usual_price","min_price","in_stock_hours","observed_hours","daily_best_prices","best_extras_per_gpu_hour","is_observed","missing_sources","unconverted_currencies"]},
  channel_status: {"arguments":null,"columns":["channel","waiting","oldest_waiting_at","last_delivered_at","last_error","refused","last_refused_at","last_refusal","in_service","is_failing"]},
  cheapest_offers: {"arguments":{"at":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer","in_currency":"text","max_rank":"integer"},"columns":["gpu","market","ranked_currency","rank","ranked_price","ranked_price_per_gb","offer_id","source","provider","cloud_id","gpu_count","region","data_center","country","price_per_gpu_hour","price_per_hour","extras_per_hour","currency","prepaid_hours","total_per_hour","offer_count","interruptions"]},
  claim: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","price_per_gpu_hour":"numeric","in_currency":"text","per":"text","credits":"jsonb","min_outage":"interval","excluded":"tstzmultirange","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","committed_gpus":"integer","contract_since":"timestamp with time zone","contract_until":"timestamp with time zone"},"columns":["name","currency","bill","down_hours","uptime_ratio","credit_percent","credit","lost_value","price_per_healthy_gpu_hour","market_price_per_gpu_hour","source","cluster","replica_id","gpu","rented_hours","unobserved_hours","excluded_hours","short_hours","missing_hours","healthy_gpu_hours","is_final","unrecorded_hours","unattributed_hours","cluster_id","recorded_as","cluster_rented_hours","cluster_not_rented_hours","cluster_unobserved_hours","shared_with","shared_hours","unconverted_currencies","shortfall_gpu_hours","reports_faults"]},
  claim_outages: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","min_outage":"interval","excluded":"tstzmultirange","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","committed_gpus":"integer","contract_since":"timestamp with time zone","contract_until":"timestamp with time zone"},"columns":["source","cluster","replica_id","node_id","node_hostname","region","started_at","ended_at","status_reason","down_hours","excluded_hours","short_hours","other_hours","cluster_id","is_missing"]},
  claim_totals: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","price_per_gpu_hour":"numeric","per":"text","credits":"jsonb","min_outage":"interval","excluded":"tstzmultirange","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","committed_gpus":"integer","contract_since":"timestamp with time zone","contract_until":"timestamp with time zone","only_cluster":"text"},"columns":["cluster","recorded_as","claim_rows","bill","credit","lost_value","down_hours","rented_hours","shortfall_gpu_hours","reports_faults","is_final","unrecorded_hours","unattributed_hours","cluster_unobserved_hours","shared_with","shared_hours"]},
  cluster_history: {"arguments":null,"columns":["source","cluster_id","cluster","state","state_since","status","status_reason","gpu","gpus_per_replica","replicas_wanted","replicas_up","replicas_missing","details","valid_from","valid_to","gpu_name","outage_started_at"]},
  cluster_namesakes: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone"},"columns":["source","cluster_id","cluster","distinct_name"]},
  cluster_states: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","clusters":"text[]","gpus":"text[]","sources":"text[]"},"columns":["source","cluster_id","cluster","state","replicas_up","replicas_wanted","replicas_missing","started_at","ended_at"]},
  clusters_named: {"arguments":{"names":"text[]","since":"timestamp with time zone","until":"timestamp with time zone"},"columns":["source","cluster_id"]},
  clusters_now: {"arguments":null,"columns":["source","cluster_id","cluster","state","state_since","status","status_reason","gpu","gpus_per_replica","replicas_wanted","replicas_up","replicas_missing","details","gpu_name","outage_started_at"]},
  clusters_that_served: {"arguments":{"since":"timestamp with time zone","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]"},"columns":["source","cluster_id","cluster","state","status_reason","first_seen_at","first_name","known_until","ran_out","served_until","last_replicas_up","last_gpus","last_regions"]},
  contracts: {"arguments":null,"columns":["name","place","provider","price_per_gpu_hour","currency","since","until","time_zone","committed_gpus","filters","customer","reference","sla"]},
  data_credits: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["source","credit"]},
  described_nodes: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone"},"columns":["source","host","describes","cluster_id","node","problem","is_machine","host_state","host_status_reason","node_state"]},
  disk_history: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","step":"interval","clusters":"text[]","gpus":"text[]","sources":"text[]"},"columns":["time","source","cluster_id","cluster","max_used_ratio"]},
  disk_usage: {"arguments":null,"columns":["time","source","cluster_id","cluster","replica_id","used_bytes","total_bytes"]},
  exchange_rates: {"arguments":null,"columns":["date","currency","per_euro"]},
  feed_coverage: {"arguments":null,"columns":["source","feed","started_at","ended_at"]},
  feed_gaps: {"arguments":null,"columns":["source","feed","started_at","ended_at"]},
  feed_gaps_between: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","sources":"text[]"},"columns":["source","feed","started_at","ended_at","gap_seconds","is_open","is_cut"]},
  feed_status: {"arguments":null,"columns":["source","feed","kind","last_success_at","is_fresh","fresh_until","consecutive_failures","last_poll_at","last_outcome","last_error"]},
  feeds: {"arguments":null,"columns":["source","feed","kind","origin","scope","in_service","last_snapshot_at","retired_at","first_snapshot_at","snapshots","outages","credit","is_second_hand","describes"]},
  filter_values: {"arguments":null,"columns":["kind","filter","name"]},
  firing_alerts: {"arguments":null,"columns":["rule","condition","subject","text","fired_at","is_silenced","held_because","labels","since","is_resolving","silence_ids"]},
  fleet_at: {"arguments":{"at":"timestamp with time zone","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]"},"columns":["source","cluster_id","cluster","cluster_state","cluster_state_since","status_reason","gpu","replicas_up","replicas_wanted","replica_id","state","state_since","status","replica_status_reason","node_id","node_hostname","region","gpu_count","disk_used_bytes","disk_total_bytes","replica_gpu","provider","market","price_per_hour","currency","is_preempted","reports_faults","gpus_allocated","gpus_busy"]},
  fleet_reliability: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","worst":"integer"},"columns":["per","source","id","name","cluster_id","cluster","replicas","up_hours","down_hours","starting_hours","unknown_hours","uptime_ratio","outages","mtbf_hours","mttr_hours","median_outage_hours","lost_gpu_hours","all_up_ratio","missing_replica_hours","maintenance_hours","preemptions","reports_faults","failed_peers"]},
  fleet_summary: {"arguments":{"clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]"},"columns":["source","cluster_id","cluster","state","replicas_wanted","replicas_missing","replicas_up","replicas_down","replicas_starting","replicas_maintenance","replicas_stopped","replicas_preempted","replicas_unknown","used_gpus","idle_gpus","unknown_use_gpus"]},
  gpu_errors: {"arguments":null,"columns":["seen_at","source","cluster_id","cluster","replica_id","node_id","node_hostname","region","gpu","gpu_index","gpu_id","code","class","meaning","is_age_known","is_from_past"]},
  gpu_errors_between: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]"},"columns":["seen_at","source","cluster_id","cluster","replica_id","node_id","node_hostname","region","gpu","gpu_index","gpu_id","code","class","meaning","is_age_known","is_from_past"]},
  hourly_costs: {"arguments":{"clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","in_currency":"text","contracts":"jsonb"},"columns":["source","cluster_id","cluster","provider","contract","gpu","gpus","cost_per_hour","currency","unpriced_gpus","uncounted_replicas","unobserved_gpus","unconverted_currencies"]},
  idle_gpus: {"arguments":{"idle_for":"interval","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","in_currency":"text"},"columns":["source","cluster_id","cluster","replica_id","node_id","node_hostname","region","gpu","gpu_count","idle_gpus","idle_since","idle_gpu_hours","idle_cost","currency","unpriced_gpu_hours","undecided_gpus"]},
  job_costs: {"arguments":{"gpus_needed":"integer","duration":"interval","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer","in_currency":"text","memory_needed_gb":"numeric"},"columns":["rank","total_cost","ranked_currency","gpu","market","provider","source","machines","gpu_count","paid_hours","own_total_cost","price_per_gpu_hour","extras_per_hour","currency","prepaid_hours","is_interconnected","interconnect_type","is_list_price","is_stock_confirmed","in_stock_ratio","offer_id","cloud_id","region","data_center","country","total_gpu_memory_gb"]},
  median_history: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","step":"interval","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer","in_currency":"text"},"columns":["time","gpu","market","ranked_currency","median_price","provider_count","provider_names","provider_prices"]},
  model_summary: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer","in_currency":"text"},"columns":["gpu_model","labels","best_price","ranked_currency","best_price_per_gb","best_gpu","best_market","best_provider","best_gpu_count","best_prepaid_hours","best_extras_per_gpu_hour","index_price","index_segment","change_percent","in_stock","offers","in_stock_ratio","provider_count","other_markets","is_observed","missing_sources","unconverted_currencies"]},
  monthly_claims: {"arguments":{"in_currency":"text","contracts":"jsonb","most_rows":"integer"},"columns":["contract","month","is_final","is_worked_out","currency","bill","credit","lost_value","down_hours","is_lower_bound","converted_currency","converted_bill","converted_credit","converted_lost_value"]},
  offer_events: {"arguments":null,"columns":["offer_id","source","feed","provider","cloud_id","gpu","gpu_model","gpu_memory_gb","form_factor","gpu_count","multi_node","market","region","data_center","country","price_per_hour","price_per_gpu_hour","currency","extras_per_hour","stock","in_stock","interconnect_type","interconnect_gbps","prepaid_hours","is_variable_price","vcpus","memory_gb","disk_gb","details","time","event","previous_price_per_hour","previous_stock","gpu_name"]},
  offer_events_between: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["offer_id","source","feed","provider","cloud_id","gpu","gpu_model","gpu_memory_gb","form_factor","gpu_count","multi_node","market","region","data_center","country","price_per_hour","price_per_gpu_hour","currency","extras_per_hour","stock","in_stock","interconnect_type","interconnect_gbps","prepaid_hours","is_variable_price","vcpus","memory_gb","disk_gb","details","time","event","previous_price_per_hour","previous_stock","gpu_name"]},
  offer_history: {"arguments":null,"columns":["offer_id","source","feed","provider","cloud_id","gpu","gpu_model","gpu_memory_gb","form_factor","gpu_count","multi_node","market","region","data_center","country","price_per_hour","price_per_gpu_hour","currency","extras_per_hour","stock","in_stock","interconnect_type","interconnect_gbps","prepaid_hours","is_variable_price","vcpus","memory_gb","disk_gb","details","valid_from","valid_to","gpu_name"]},
  offers_at: {"arguments":{"at":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["offer_id","source","feed","provider","cloud_id","gpu","gpu_model","gpu_memory_gb","form_factor","gpu_count","multi_node","market","region","data_center","country","price_per_hour","price_per_gpu_hour","currency","extras_per_hour","stock","in_stock","interconnect_type","interconnect_gbps","prepaid_hours","is_variable_price","vcpus","memory_gb","disk_gb","details","gpu_name"]},
  offers_now: {"arguments":null,"columns":["offer_id","source","feed","provider","cloud_id","gpu","gpu_model","gpu_memory_gb","form_factor","gpu_count","multi_node","market","region","data_center","country","price_per_hour","price_per_gpu_hour","currency","extras_per_hour","stock","in_stock","interconnect_type","interconnect_gbps","prepaid_hours","is_variable_price","vcpus","memory_gb","disk_gb","details","gpu_name"]},
  offers_without_country: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["source","offers"]},
  open_incidents: {"arguments":null,"columns":["channel","rule","title","dedup_key","is_over","key_lost_at"]},
  outage_causes: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]"},"columns":["cause","outages","nodes","down_hours","median_outage_hours","lost_gpu_hours","last_started_at"]},
  outages: {"arguments":null,"columns":["source","cluster_id","cluster","replica_id","kind","node_id","node_hostname","region","gpu","gpu_count","status","status_reason","details","started_at","ended_at","ended_as","down_seconds","starting_seconds","unknown_seconds","lost_gpu_hours","provider","is_preempted"]},
  outages_between: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","latest":"integer"},"columns":["source","cluster_id","cluster","replica_id","kind","node_id","node_hostname","region","gpu","gpu_count","status","status_reason","details","started_at","ended_at","ended_as","down_seconds","starting_seconds","unknown_seconds","lost_gpu_hours","provider","is_preempted"]},
  poll_errors: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","sources":"text[]"},"columns":["source","feed","error_kind","polls","last_at","last_error"]},
  poll_summary: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","sources":"text[]"},"columns":["source","feed","polls","failed","partial","rejected","median_seconds"]},
  polls: {"arguments":null,"columns":["source","feed","started_at","finished_at","outcome","error_kind","error","requests","items","rejected","changes"]},
  price_history: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","step":"interval","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","split_by":"text","max_gpu_count":"integer","calendar_zone":"text","in_currency":"text"},"columns":["time","gpu","market","currency","provider","region","min_price_per_gpu_hour","avg_best_price_per_gpu_hour","avg_price_per_gpu_hour","in_stock_hours","observed_hours","complete_hours","source","unconverted_currencies"]},
  price_index: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","step":"interval","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer","in_currency":"text","calendar_zone":"text"},"columns":["time","gpu_model","segment","median_price","low_price","high_price","provider_count","change_percent","currency","unconverted_currencies"]},
  price_summary: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer","in_currency":"text"},"columns":["gpu","market","currency","in_stock","best_price","percent_above_usual","usual_price","min_price","in_stock_hours","observed_hours","daily_best_prices","best_extras_per_gpu_hour","is_observed","missing_sources","unconverted_currencies"]},
  provider_summary: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer","in_currency":"text","quote":"numeric"},"columns":["gpu","market","ranked_currency","rank","provider","source","in_stock","is_observed","ranked_price","best_price","best_extras_per_gpu_hour","gpu_count","prepaid_hours","usual_price","currency","in_stock_ratio","in_stock_hours","observed_hours","median_price","provider_count","median_change_percent","median_since","cheaper_than_quote","quote_percent_above_median","percent_above_median","unconverted_currencies","gpu_model","index_segment","index_provider_count","index_price","index_low_price","index_high_price","quote_percent_above_index","quote_verdict","on_demand_index_price","break_even_use_ratio"]},
  reliability: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","per":"text","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","contracts":"jsonb"},"columns":["source","id","name","cluster_id","cluster","replicas","up_hours","down_hours","starting_hours","unknown_hours","uptime_ratio","outages","mtbf_hours","mttr_hours","median_outage_hours","lost_gpu_hours","all_up_ratio","missing_replica_hours","maintenance_hours","preemptions","reports_faults"]},
  replica_history: {"arguments":null,"columns":["source","cluster_id","cluster","replica_id","kind","node_id","node_hostname","region","gpu","gpu_count","state","state_since","outage_started_at","status","status_reason","details","valid_from","valid_to","gpu_name","provider","market","price_per_hour","currency","is_preempted","reports_faults"]},
  replica_states: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","replica_ids":"text[]"},"columns":["source","cluster_id","cluster","replica_id","state","status","status_reason","started_at","ended_at"]},
  replicas_at: {"arguments":{"at":"timestamp with time zone"},"columns":["source","cluster_id","cluster","replica_id","kind","node_id","node_hostname","region","gpu","gpu_count","state","state_since","outage_started_at","status","status_reason","details","gpu_name","provider","market","price_per_hour","currency","is_preempted","reports_faults"]},
  replicas_now: {"arguments":null,"columns":["source","cluster_id","cluster","replica_id","kind","node_id","node_hostname","region","gpu","gpu_count","state","state_since","outage_started_at","status","status_reason","details","failed_health_checks","last_health_check_at","disk_used_bytes","disk_total_bytes","gpu_name","provider","market","price_per_hour","currency","is_preempted","reports_faults","gpus_allocated","gpus_busy"]},
  rule_warnings: {"arguments":null,"columns":["rule","warning"]},
  shared_nodes: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]"},"columns":["source","cluster_id","replica_id","other_source","other_cluster_id","other_replica_id","shared_hours"]},
  silenced_alerts: {"arguments":null,"columns":["rule","subject","labels"]},
  silences: {"arguments":null,"columns":["id","rules","filters","reason","started_at","ends_at","is_active","labels"]},
  source_summary: {"arguments":null,"columns":["source","kinds","state","first_snapshot_at","last_snapshot_at","snapshots","outages","credit","is_second_hand"]},
  sources_named: {"arguments":{"names":"text[]"},"columns":["source"]},
  spend: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","per":"text","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","in_currency":"text","time_zone":"text","contracts":"jsonb"},"columns":["name","currency","gpu_hours","cost","down_cost","idle_cost","used_gpu_hours","price_per_used_gpu_hour","index_price_per_gpu_hour","unobserved_gpu_hours","unpriced_gpu_hours","price_per_gpu_hour","unknown_use_gpu_hours","shortfall_gpu_hours","list_price_gpu_hours","stopped_gpu_hours","uncounted_hours","unrecorded_hours","cluster_unobserved_hours","reports_faults","unconverted_currencies","overlapping_contracts","shared_with","source","cluster_id","cluster","replica_id"]},
  spend_breakdown: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","groupings":"text[]","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]","in_currency":"text","time_zone":"text","contracts":"jsonb"},"columns":["per","name","currency","gpu_hours","cost","down_cost","idle_cost","used_gpu_hours","price_per_used_gpu_hour","index_price_per_gpu_hour","unobserved_gpu_hours","unpriced_gpu_hours","price_per_gpu_hour","unknown_use_gpu_hours","shortfall_gpu_hours","list_price_gpu_hours","stopped_gpu_hours","uncounted_hours","unrecorded_hours","cluster_unobserved_hours","reports_faults","unconverted_currencies","overlapping_contracts","shared_with","source","cluster_id","cluster","replica_id"]},
  stale_clusters: {"arguments":null,"columns":["source","feed","cluster_id","cluster","stale_since","reason"]},
  stale_offers_at: {"arguments":{"at":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["gpu","market","offer_id","source","provider","gpu_count","price_per_gpu_hour","currency","stale_since"]},
  stock_at: {"arguments":{"at":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["gpu","market","in_stock","offers","last_seen_at","is_observed","missing_sources"]},
  stock_by_hour: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","time_zone":"text","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["gpu","market","iso_weekday","hour","in_stock_ratio","observed_hours"]},
  stock_history: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","step":"interval","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","split_by":"text","max_gpu_count":"integer"},"columns":["time","gpu","market","provider","region","in_stock_ratio","avg_offers","observed_hours","complete_hours","source"]},
  stock_summary: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","time_zone":"text","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["gpu","market","in_stock","offers","last_seen_at","in_stock_ratio","sell_outs","median_window_hours","best_hours_start","best_hours_ratio","observed_hours","missing_sources"]},
  stock_windows: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","gpus":"text[]","markets":"text[]","providers":"text[]","regions":"text[]","countries":"text[]","sources":"text[]","min_gpu_count":"integer","multi_node":"boolean","max_gpu_count":"integer"},"columns":["gpu","market","started_at","ended_at","ended_as","hours"]},
  undelivered_messages: {"arguments":null,"columns":["channel","rule","title","created_at","refused_at","last_error","message"]},
  unknown_clusters: {"arguments":{"clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]"},"columns":["source","cluster_id","cluster","replica_id","gpu","unknown_since"]},
  unknown_now: {"arguments":null,"columns":["source","cluster_id","cluster","replica_id","gpu","unknown_since"]},
  use_history: {"arguments":{"since":"timestamp with time zone","until":"timestamp with time zone","step":"interval","clusters":"text[]","gpus":"text[]","regions":"text[]","sources":"text[]","nodes":"text[]"},"columns":["time","source","cluster_id","cluster","replica_id","gpus_allocated","gpus_busy","up_gpu_hours","used_gpu_hours","idle_gpu_hours","unknown_use_gpu_hours"]},
  workers: {"arguments":null,"columns":["host","settings","started_at","seen_at","is_in_force","sources","problem"]},
};
