rows: [{ region: eastus2, market: list, price_per_hour: 96 }]
