rows:
  - { market: on_demand, region: null, price_per_hour: 0.91, stock: unavailable }
  - { market: spot, region: null, price_per_hour: 0.32, stock: unavailable }
