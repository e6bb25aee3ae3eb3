rows:
  - replica_id: "101"
    node_hostname: worker-1
    region: CANADA-1
    gpu: H100 80GB PCIe
    gpu_count: 4
    state: up
    provider: hyperstack
    price_per_hour: 7.6
    details: { is_list_price: true }
  - { replica_id: "102", state: stopped, price_per_hour: 7.6, details: { is_billed_while_stopped: true } }
  - { replica_id: "103", state: stopped, price_per_hour: null }
  - { replica_id: "104", state: down, market: spot, price_per_hour: 1.52 }
  - { replica_id: "105", gpu: null, gpu_count: 0, price_per_hour: null }
