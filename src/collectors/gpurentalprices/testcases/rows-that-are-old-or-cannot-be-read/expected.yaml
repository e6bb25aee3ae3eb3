rows: [{ cloud_id: lambda/b200 }, { cloud_id: lambda/h200 }, { cloud_id: lambda/a10 }]
rejected:
  - has no usable kind
  - has no usable usd_hr
  - has no usable min_gpus
  - could not read "crusoe"
  - could not read "ovh"
