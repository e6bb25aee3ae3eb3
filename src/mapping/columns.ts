/** The columns that a mapping fills, for each kind of row. */
import { distance } from 'fastest-levenshtein';

export const KINDS = ['offers', 'replicas'] as const;
export type Kind = (typeof KINDS)[number];

export const GPU_NAMES = ['gpu', 'gpu_model', 'gpu_name'];
const GPU = [...GPU_NAMES, 'gpu_memory_gb', 'form_factor', 'gpu_count'];
export const PRICES = ['price_per_hour', 'price_per_gpu_hour'];
export const MONEY = [...PRICES, 'extras_per_hour'];
const STOCK = ['in_stock', 'stock'];
const PLACE = ['provider', 'cloud_id', 'region', 'data_center', 'country'];
const TERMS = ['market', 'prepaid_hours', 'multi_node', 'interconnect_type', 'interconnect_gbps'];
const MACHINE = ['vcpus', 'memory_gb', 'disk_gb', 'details'];
const REPLICA_NAMES = ['cluster', 'cluster_id', 'replica_id'];
const HEALTH = ['state', 'status', 'status_reason'];
const NODE = ['kind', 'node_id', 'node_hostname', 'region'];
const RENTAL = ['provider', 'market', ...PRICES, 'currency', 'is_preempted', 'reports_faults'];
const USE = ['gpus_allocated', 'gpus_busy'];

interface Columns {
  all: string[];
  /** A row needs one column from each of these lists. */
  required: string[][];
  /** The columns that tell one offer or replica from another. */
  identifying: string[];
  /** Public columns that follow from the others, and are passed over without remark. */
  derived: string[];
}

export const COLUMNS: Record<Kind, Columns> = {
  offers: {
    all: [
      'time',
      ...GPU,
      ...PRICES,
      'currency',
      'extras_per_hour',
      'is_variable_price',
      ...STOCK,
      ...PLACE,
      ...TERMS,
      ...MACHINE,
    ],
    required: [GPU_NAMES, PRICES],
    identifying: [...GPU, ...PLACE, ...TERMS],
    derived: ['offer_id', 'source', 'feed'],
  },
  replicas: {
    all: ['time', ...REPLICA_NAMES, 'replicas_wanted', ...HEALTH, ...NODE, ...GPU, ...RENTAL, ...USE],
    required: [['cluster', 'cluster_id'], ['replica_id'], ['state']],
    identifying: REPLICA_NAMES,
    derived: ['source', 'state_since', 'outage_started_at'],
  },
};

/** Returns the column that a name looks like a misspelling of, unless it is one of `present`. */
export const columnMeantBy = (name: string, kind: Kind, present: string[] = []): string | undefined =>
  COLUMNS[kind].all.find(
    (column) => column !== 'time' && !present.includes(column) && distance(name, column) <= (column.length > 5 ? 2 : 1),
  );

/** Returns the columns that say the same thing as this one in another way, and the column itself. */
export const alternativesOf = (column: string): string[] =>
  [GPU_NAMES, PRICES, STOCK].find((group) => group.includes(column)) ?? [column];
