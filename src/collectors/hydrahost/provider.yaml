title: Hydra Host
defaults: { base_url: https://brokkr.hydrahost.com, interval: 10m, requests_per_second: 1 }
feed: inventory

request:
  # 100 is the largest page.
  path: /api/v1/inventory?pageSize=100
  paging: { parameter: page, total_pages: meta.totalPages }

required: [cloud_id, gpu_count, region]
mapping:
  # A server has a price in each of two markets.
  items: "data.($server := $; ['on_demand', 'spot'].$merge([$server, { 'market': $ }]))"
  where: >-
    $not(specs.gpu.count in [null, 0])
    and $not(listing.isActive = false)
    and $not(market = 'on_demand' and listing.isInterruptibleOnly = true)
    and $not(market = 'spot' and null in [listing.interruptiblePrice, listing.interruptiblePrice.perHour.total])
  map:
    cloud_id: id
    gpu: specs.gpu.model
    gpu_count: specs.gpu.count
    market: market
    region: location
    # A location is a country or a state of the USA. Georgia could be either.
    country: >-
      location in [
        'United States', 'Alabama', 'Alaska', 'Arizona', 'Arkansas', 'California', 'Colorado', 'Connecticut', 'Delaware',
        'Florida', 'Hawaii', 'Idaho', 'Illinois', 'Indiana', 'Iowa', 'Kansas', 'Kentucky', 'Louisiana', 'Maine', 'Maryland',
        'Massachusetts', 'Michigan', 'Minnesota', 'Mississippi', 'Missouri', 'Montana', 'Nebraska', 'Nevada', 'New Hampshire',
        'New Jersey', 'New Mexico', 'New York', 'North Carolina', 'North Dakota', 'Ohio', 'Oklahoma', 'Oregon', 'Pennsylvania',
        'Rhode Island', 'South Carolina', 'South Dakota', 'Tennessee', 'Texas', 'Utah', 'Vermont', 'Virginia', 'Washington',
        'West Virginia', 'Wisconsin', 'Wyoming'
      ] ? 'US' : $lookup({
        'Australia': 'AU', 'Brazil': 'BR', 'Canada': 'CA', 'Denmark': 'DK', 'Finland': 'FI', 'France': 'FR', 'Germany': 'DE',
        'Iceland': 'IS', 'India': 'IN', 'Indonesia': 'ID', 'Ireland': 'IE', 'Italy': 'IT', 'Japan': 'JP', 'Malaysia': 'MY',
        'Netherlands': 'NL', 'Norway': 'NO', 'Poland': 'PL', 'Singapore': 'SG', 'Spain': 'ES', 'Sweden': 'SE', 'Taiwan': 'TW',
        'Thailand': 'TH', 'United Kingdom': 'GB'
      }, location)
    # Answers are in cents, although the reference speaks of dollars. Under 10 for a GPU, a figure may be either.
    price_per_hour: >-
      (
        $cents := market = 'spot' ? listing.interruptiblePrice.perHour.total : listing.onDemandPrice.perHour.total;
        $cents = null or $cents < 10 * specs.gpu.count ? null : $cents / 100
      )
    in_stock: "$lookup({ 'on demand': true, 'reserve': false, 'preorder': false }, stockStatus)"
    vcpus: specs.cpu.totalThreads ?? null
    memory_gb: specs.memory.total ?? null
    disk_gb: specs.storage.total ?? null
    # A server also has its address and its disks' serial numbers, which are not kept.
    details: "{ 'stock_status': stockStatus }"
  set: { provider: hydrahost, currency: USD }
