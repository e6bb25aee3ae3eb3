title: Voltage Park
defaults: { base_url: https://cloud-api.voltagepark.com, interval: 5m, requests_per_second: 1 }
opt_in: It is the list behind Voltage Park's dashboard, and no published price list.
feed: bare-metal

request:
  path: /api/v1/bare-metal/locations
  complete: has_next = false

required: [cloud_id, gpu_count]
mapping:
  # A location has a price and a stock for each of two networks.
  items: >-
    results.($location := $; (
      [
        { 'network': 'Ethernet', 'price': gpu_price_ethernet, 'free': gpu_count_ethernet },
        { 'network': 'InfiniBand', 'price': gpu_price_infiniband, 'free': gpu_count_infiniband }
      ].$merge([$location, $])
    ))
  where: $not(price = null)
  decimal: point
  map:
    cloud_id: id
    gpu: specs_per_node.gpu_model
    gpu_count: specs_per_node.gpu_count
    interconnect_type: network
    price_per_gpu_hour: price
    # The stock counts GPUs, but only whole nodes are rented.
    in_stock: free >= specs_per_node.gpu_count
    vcpus: specs_per_node.cpu_count ?? null
    memory_gb: specs_per_node.ram_gb ?? null
    disk_gb: specs_per_node.storage_gb ?? null
  set: { provider: voltagepark, currency: USD }
