rows: [{ cloud_id: L4-A }, { cloud_id: L4-B }, { cloud_id: L4-C }]
rejected:
  - '"NEW-STOCK-WORD" has no usable availability'
  - '"NO-STOCK" has no usable availability'
  - '"MONTHLY-ONLY" has no usable hourly_price'
