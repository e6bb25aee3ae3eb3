kind: replicas
path: /nodes
map: { replica_id: Host, state: Phase }
set: { cluster: lab, gpu_count: 8 }
statuses: { up: [serving] }
