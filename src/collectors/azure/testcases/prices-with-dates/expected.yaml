# Of the two prices that are in force, the later one counts, although it is higher.
rows: [{ price_per_hour: 99 }]
