title: Latitude.sh
defaults: { base_url: https://api.latitude.sh, interval: 5m, requests_per_second: 1 }
auth: { needs: read access to plans }
feed: plans

request:
  path: /plans?filter[gpu]=true
  # The list is not known to have pages. If it gets them, this is how the API's format links them.
  complete: (links.next ?? null) = null

required: [cloud_id, gpu_count, region]
mapping:
  # A plan with no list of regions gives an empty item, which is rejected, so that its offers are not delisted.
  items: data.(attributes.regions ?? {})
  where: $not($parent.specs.gpu = {})
  map:
    cloud_id: $parent.slug
    gpu: $parent.specs.gpu.type
    gpu_memory_gb: $parent.specs.gpu.vram_per_gpu
    gpu_count: $parent.specs.gpu.count
    region: name
    country: >-
      $lookup({
        'Argentina': 'AR', 'Australia': 'AU', 'Brazil': 'BR', 'Canada': 'CA', 'Chile': 'CL', 'Colombia': 'CO', 'Germany': 'DE',
        'Japan': 'JP', 'Mexico': 'MX', 'Netherlands': 'NL', 'Singapore': 'SG', 'United Kingdom': 'GB', 'United States': 'US'
      }, name)
    price_per_hour: pricing.USD.hour
    in_stock: "$lookup({ 'unavailable': false, 'low': true, 'medium': true, 'high': true }, stock_level)"
    stock: "stock_level in ['low', 'medium', 'high'] ? stock_level"
    memory_gb: $parent.specs.memory.total ?? null
    details: "{ 'sites_in_stock': locations.in_stock ?? null, 'interconnect': $parent.specs.gpu.interconnect ?? null }"
  set: { provider: latitude, currency: USD }
