# Made up, from the tests of Hot Aisle's own client.
- request: GET /api/teams/acme-labs/virtual_machines/available/
  body: "null"
