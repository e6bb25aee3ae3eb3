rows: [{ region: pl-waw-2, country: PL }]
