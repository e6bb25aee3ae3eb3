title: Cudo Compute
defaults: { base_url: https://rest.compute.cudo.org, interval: 10m, requests_per_second: 1 }
opt_in: Its servers are reported to be rented only on request, so its stock may not be yours to take.
feed: bare-metal

request:
  path: /v1/machines-types?pageSize=100
  # totalCount has been seen to be 0 beside a list, so a full page may have another after it.
  complete: >-
    $count(machineTypes) >= totalCount and ($count(machineTypes) != pageSize or $count(machineTypes) = totalCount)

required: [cloud_id, gpu_count, region, interconnect_type]
mapping:
  items: machineTypes
  # A type that has prices, but only with a commitment, is not for rent by the hour.
  where: $not(gpus = 0) and ($count(prices.commitmentTerm) = 0 or 'COMMITMENT_TERM_NONE' in prices.commitmentTerm)
  decimal: point
  map:
    cloud_id: id
    gpu: gpuModelId
    # Cudo's list of virtual machines calls this id "H100 SXM".
    form_factor: "gpuModelId = 'nvidia-h100' ? 'SXM'"
    gpu_count: gpus
    region: dataCenterId
    country: "$substring(dataCenterId, 2, 1) = '-' ? $uppercase($substring(dataCenterId, 0, 2))"
    interconnect_type: "$lookup({ 'ETHERNET': 'Ethernet', 'INFINIBAND': 'InfiniBand' }, networkType) ?? networkType"
    price_per_hour: prices[commitmentTerm = 'COMMITMENT_TERM_NONE'].priceHr.value
    in_stock: machinesFree > 0
    vcpus: cpuCores ?? null
    memory_gb: memoryGib ?? null
    disk_gb: diskSizeGib ?? null
  set: { provider: cudo, currency: USD }
