title: Massed Compute
defaults: { base_url: https://vm.massedcompute.com, interval: 5m, requests_per_second: 1 }
auth: { needs: "to be an API token, which may be read-only" }
feed: gpu-inventory

request:
  path: /api/v1/gpu-inventory

required: [cloud_id, gpu_count]
mapping:
  # A type names only the regions where it is in stock. One that is sold out has one offer, with no region.
  items: >-
    gpu_inventory.*.(
      $type := $;
      (regions_with_capacity_available ?: { 'name': '' }).$merge([$type, { 'region': name }])
    )
  where: $not($substring(instance_type.name, 0, 4) = 'cpu_')
  map:
    cloud_id: instance_type.name
    # The GPU and its count are only in the description, as in "2x L40 (48GB) [Spot]".
    gpu: $trim($substringAfter($substringBefore(instance_type.description, '['), 'x '))
    gpu_count: $number($substringBefore(instance_type.description, 'x '))
    market: "$substring(instance_type.name, -5) = '_spot' ? 'spot' : 'on_demand'"
    region: region
    country: "$substring(region, 0, 3) = 'us-' ? 'US'"
    price_per_hour: instance_type.price_cents_per_hour / 100
    in_stock: >-
      regions_with_capacity_available = [] ? false
      : $length(region) > 0 ? capacity_available > 0
    vcpus: instance_type.specs.vcpu_count ?? null
    memory_gb: instance_type.specs.memory_gib ?? null
    disk_gb: instance_type.specs.storage_gb ?? null
  set: { provider: massedcompute, currency: USD }
