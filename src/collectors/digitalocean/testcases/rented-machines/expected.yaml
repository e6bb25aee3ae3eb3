rows:
  - replica_id: "301"
    node_hostname: pool-a1
    region: tor1
    gpu_name: nvidia_h100
    gpu_count: 8
    state: up
    provider: digitalocean
    price_per_hour: 23.92
    reports_faults: false
    details: { is_list_price: true }
  - { replica_id: "302", state: stopped, details: { is_billed_while_stopped: true } }
  - { replica_id: "303", state: starting, gpu: null, gpu_count: 0 }
