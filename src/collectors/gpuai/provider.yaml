title: GPU.ai
defaults: { base_url: https://api.gpu.ai, interval: 5m, requests_per_second: 2 }
feed: pricing

request:
  # 200 is the largest page. Without include_unavailable, an offer that sells out would vanish.
  path: /v1/pricing?limit=200&include_unavailable=true
  paging: { cursor: next_cursor, parameter: cursor }

required: [cloud_id, gpu_count, region, market]
mapping:
  items: data
  map:
    # Many rows agree in everything else.
    cloud_id: offering_id
    gpu: gpu_type
    gpu_count: gpu_count
    region: region
    # A tier that is not known is no market, and so rejects its row.
    market: "tier = 'on_demand' and community ? 'community' : tier"
    price_per_hour: price_per_hour
    in_stock: available > 0
    vcpus: $exists(cpu_cores) ? cpu_cores
    memory_gb: $exists(ram_gb) ? ram_gb
    # The disk that comes with the price. storage_gb is that of the host.
    disk_gb: $exists(instance_disk_gb) ? instance_disk_gb
    details: "$exists(deployment_type) ? { 'deployment_type': deployment_type }"
  # The API names no currency, and its site shows dollars.
  set: { provider: gpuai, currency: USD }
