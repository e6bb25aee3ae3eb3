rows:
  - { replica_id: i-spot, state: up, reports_faults: false, price_per_hour: null }
rejected: [The machines in eu-north-1 cannot be read]
