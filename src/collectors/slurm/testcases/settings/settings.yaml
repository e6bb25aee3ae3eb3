user: monitor
api_version: v0.0.44
gpu: H100 80GB SXM
gpus_per_replica: 8
replicas_wanted: 6
maintenance_reasons: [planned, CHG-]
statuses: { down: [draining] }
