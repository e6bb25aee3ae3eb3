title: OVHcloud
defaults: { base_url: https://eu.api.ovh.com, interval: 12h, requests_per_second: 1 }
settings:
  subsidiary:
    description: The subsidiary whose prices are read, in capitals. WS and US have their own base_url.
    default: FR
feed: catalog

request:
  path: /v1/order/catalog/public/cloud?ovhSubsidiary={subsidiary}

required: [cloud_id, gpu_count, gpu_memory_gb, currency]
mapping:
  items: addons
  # The catalogue has all that OVHcloud bills for. These are the Linux instances with GPUs that can be ordered by the hour.
  where: >-
    product = 'publiccloud-instance' and $exists(blobs.technical.gpu)
    and $substring(planCode, -12) = '.consumption' and $substring(planCode, 0, 4) != 'win-'
    and 'active' in blobs.tags and $not('coming_soon' in blobs.tags)
  map:
    cloud_id: $substringBefore(planCode, '.consumption')
    gpu: blobs.technical.gpu.model
    gpu_memory_gb: blobs.technical.gpu.memory.size
    gpu_count: blobs.technical.gpu.number
    # Every other subsidiary sells regions in many countries at one price.
    country: "$answer.locale.subsidiary = 'US' ? 'US'"
    # Prices are in units of 10^-8, without tax. The US catalogue names the hour only under blobs.
    price_per_hour: >-
      (
        $pricing := pricings['consumption' in capacities];
        $isHourly := blobs.commercial.price.interval = 'PT1H'
          and $pricing.interval <= 1 and $pricing.intervalUnit in ['hour', 'none'];
        $isHourly ? $pricing.price / 1e8 : null
      )
    currency: $answer.locale.currencyCode
    vcpus: blobs.technical.cpu.cores ?? null
    memory_gb: blobs.technical.memory.size ?? null
    disk_gb: "$sum(blobs.technical.storage.disks.((capacity ?? 0) * (number ?? 1))) ?: null"
  set: { provider: ovh, in_stock: unknown }
