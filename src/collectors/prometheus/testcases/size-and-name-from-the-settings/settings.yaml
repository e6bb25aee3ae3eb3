backfill: 0s
host_label: node
gpu: MI300X
gpus_per_replica: 8
replicas_wanted: 3
