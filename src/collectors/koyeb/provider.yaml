title: Koyeb
defaults: { base_url: https://app.koyeb.com, interval: 6h, requests_per_second: 1 }
opt_in: It answers without a key, but is not documented as public. Its prices are for containers, not machines.
feed: instances

request:
  path: /v1/catalog/instances?limit=100
  complete: $count(instances) >= count

required: [cloud_id, gpu_count, gpu_memory_gb, region]
mapping:
  items: "instances.($type := $; (regions ?: '').$merge([$type, { 'region': $ }]))"
  # AVAILABLE says that anyone may order a type, and nothing of stock. A price of 0 is that of a free preview.
  where: $not(gpu = null) and $not(status = 'RESTRICTED') and $not($number(price_hourly ?? 1) = 0)
  decimal: point
  map:
    cloud_id: id
    # This name has the count too, as in "2x H100". If gpu.count disagrees with it, the type is rejected.
    gpu: display_name
    gpu_count: gpu.count
    gpu_memory_gb: $number($substringBefore(gpu.memory, 'GB')) / gpu.count
    region: region
    # The regions na, eu and ap are whole continents.
    country: >-
      region in ['dal', 'dsm', 'mci', 'rdu', 'sfo', 'was'] ? 'US'
      : $lookup({ 'fra': 'DE', 'par': 'FR', 'sin': 'SG', 'tyo': 'JP' }, region)
    price_per_hour: "status = 'AVAILABLE' ? price_hourly"
    vcpus: vcpu ?? null
    memory_gb: "$contains(memory ?? '', 'GB') ? memory"
    disk_gb: "$contains(disk ?? '', 'GB') ? disk"
  set: { provider: koyeb, currency: USD, in_stock: unknown, details: '{ "kind": "container" }' }
