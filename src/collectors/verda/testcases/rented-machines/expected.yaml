rows:
  - replica_id: v-running
    node_hostname: lake-1
    region: FIN-02
    gpu: H100 80GB SXM
    gpu_count: 8
    state: up
    provider: verda
    price_per_hour: 17.52
    currency: USD
  - { replica_id: v-spot, state: stopped, market: spot, is_preempted: false, price_per_hour: null }
  - {
      replica_id: v-off,
      state: stopped,
      market: reserved,
      price_per_hour: 12,
      details: { is_billed_while_stopped: true },
    }
  - { replica_id: v-error, state: down, gpu_name: H100 }
  - { replica_id: v-cpu, gpu: null, gpu_count: 0 }
