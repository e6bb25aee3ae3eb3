title: CloudRift
defaults: { base_url: https://api.cloudrift.ai, interval: 5m, requests_per_second: 1 }
opt_in: It answers without a key, but is not documented as public.
feed: instance-types

request:
  path: /api/v1/instance-types/list
  body: { version: "2025-03-21", data: { selector: { ByServiceAndLocation: { services: [vm] } } } }

required: [cloud_id, gpu_count, gpu_memory_gb]
mapping:
  # A variant has an offer in each data centre that it names. One that names none has one offer, with no place.
  # A type with no list of variants gives an empty item, which is rejected, so that its offers are not delisted.
  items: >-
    data.instance_types.($brand := brand_short; (variants ?? {}).(
      $variant := $;
      $places := $distinct($append($keys(nodes_per_dc), $keys(available_nodes_per_dc)));
      ($places ?? '').$merge([$variant, { 'brand': $brand, 'place': $ }])
    ))
  where: $not(gpu_count = 0)
  map:
    cloud_id: name
    gpu: "$exists(brand) and (mig_profile ?? null) != null ? brand & ' ' & mig_profile : brand"
    # This is the memory of one GPU, in bytes.
    gpu_memory_gb: $round(vram / 1073741824)
    gpu_count: gpu_count
    region: place
    # Outside the USA, the country is the third word, as in eu-central-it-gv-1.
    country: >-
      $substring(place, 0, 2) = 'us' ? 'US'
      : $lookup({ 'it': 'IT', 'kr': 'KR', 'tw': 'TW', 'uk': 'GB' }, $split($replace(place, '_', '-'), '-')[2] ?? '')
    # Prices are cents, with fractions. Under 10 for a GPU, a figure may be in dollars.
    price_per_hour: "cost_per_hour < 10 * gpu_count ? null : cost_per_hour / 100"
    # nodes_per_dc also counts the nodes that are rented.
    in_stock: >-
      $type(nodes_per_dc) = 'object' and $type(available_nodes_per_dc) = 'object'
      ? ($lookup(available_nodes_per_dc, place) ?? 0) > 0
    vcpus: logical_cpu_count ?? cpu_count ?? null
    memory_gb: "$exists(dram) ? $round(dram / 1073741824)"
    disk_gb: "$exists(disk) ? $round(disk / 1073741824)"
    details: "{ 'cpu_sharing_policy': cpu_sharing_policy ?? null }"
  set: { provider: cloudrift, currency: USD }
