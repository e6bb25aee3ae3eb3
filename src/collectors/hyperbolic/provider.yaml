title: Hyperbolic
defaults: { base_url: https://api.hyperbolic.ai, interval: 5m, requests_per_second: 1 }
opt_in: It answers without a key, but its reference asks for one.
feed: rental-options

request:
  path: /v2/on-demand/rental-options

required: [cloud_id, gpu_count, region, interconnect_type]
mapping:
  map:
    # An option has no id, and is ordered by its kind of machine, its GPUs, its region and its network.
    cloud_id: machineType
    gpu: gpuType
    form_factor: gpuFormFactor
    gpu_count: gpuCount
    multi_node: gpuCount > 8
    region: region
    country: "$lookup({ 'us': 'US', 'ca': 'CA', 'jp': 'JP', 'uk': 'GB' }, $substringBefore(region, '-'))"
    interconnect_type: >-
      (ethernetVariant ?? null) = 'rocev2' ? 'RoCE'
      : $lookup({ 'ethernet': 'Ethernet', 'infiniband': 'InfiniBand' }, connectionType) ?? connectionType
    # providerCostPerHourCents is not what a buyer pays.
    price_per_hour: costPerHourCents / 100
    # Most options have no count of free GPUs, and then the flag alone says whether they can be rented.
    in_stock: "enabled = true and (totalAvailable ?? null) != null ? totalAvailable >= gpuCount : enabled"
    # The nodes describe the whole option only if they have all its GPUs.
    vcpus: "$sum(nodes.gpuCount ?? 0) = gpuCount ? $sum(nodes.vcpuCount ?? 0) ?: null"
    memory_gb: "$sum(nodes.gpuCount ?? 0) = gpuCount ? $sum(nodes.ramGb ?? 0) ?: null"
    disk_gb: "$sum(nodes.gpuCount ?? 0) = gpuCount ? $sum(nodes.storageGb ?? 0) ?: null"
  set: { provider: hyperbolic, currency: USD }
