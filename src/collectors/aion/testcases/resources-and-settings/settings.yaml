account_id: acc
project_id: prj
auth_header: x-api-key
clusters: [{ id: one, gpu: h100 80gb sxm5, gpus_per_replica: 8, replicas_wanted: 3 }, bare]
replica_kinds: [VM]
statuses: { up: [serving] }
