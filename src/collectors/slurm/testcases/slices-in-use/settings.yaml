user: monitor
api_version: v0.0.42
gpus_per_replica: 4
