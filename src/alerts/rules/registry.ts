/** Each kind of rule is exported under the `when` that names it in the settings. */
export { clusterGone as cluster_gone } from './cluster-gone.ts';
export { clusterDegraded as cluster_degraded, diskFull as disk_full, replicaDown as replica_down } from './clusters.ts';
export { feedStale as feed_stale } from './feeds.ts';
export { gpuError as gpu_error } from './gpu-error.ts';
export { gpusIdle as gpus_idle } from './gpus-idle.ts';
export { inStock as in_stock, priceBelow as price_below } from './offers.ts';
