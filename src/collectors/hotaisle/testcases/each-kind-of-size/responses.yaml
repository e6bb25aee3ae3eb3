# Made up, from the fields of Hot Aisle's own client.
- request: GET /api/teams/acme-labs/virtual_machines/available/
  request_headers: { authorization: Token test-api-key }
  body:
    - &size
      Quantity: 3
      OnDemandPrice: 250
      MinimumReservationMinutes: 1
      Specs: { cpu_cores: 8, ram_capacity: 214748364800, gpus: [{ count: 1, model: MI300X }] }
    - { <<: *size, Quantity: 0, Specs: { cpu_cores: 13, gpus: [{ count: 1, model: MI300X }] } }
    - {
        <<: *size,
        OnDemandPrice: 2000,
        MinimumReservationMinutes: 480,
        Specs: { cpu_cores: 104, gpus: [{ count: 8, model: MI355X }] },
      }
    - { <<: *size, Specs: { cpu_cores: 2, gpus: [] } }
