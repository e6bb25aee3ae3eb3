team: acme-labs
