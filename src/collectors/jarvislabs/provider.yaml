title: JarvisLabs
defaults: { base_url: https://backendn.jarvislabs.net, interval: 5m, requests_per_second: 1 }
auth: { needs: to be an API key of your account }
feed: servers

request:
  path: /misc/server_meta

required: [cloud_id, gpu_memory_gb, region, currency]
mapping:
  # A row has a price for one GPU in each market, and for each term of a reservation. It says nothing of reservations' stock.
  items: >-
    server_meta.(
      $row := $;
      $hours := { 'reserved_1m': 730, 'reserved_3m': 2190, 'reserved_6m': 4380, 'reserved_1y': 8760, 'reserved_2y': 17520 };
      [
        spot_only_server = true ? [] : { 'market': 'on_demand', 'price': price_per_hour, 'free': effective_num_free_devices },
        spot_price != null ? { 'market': 'spot', 'price': spot_price, 'free': spot_num_free_devices },
        $keys(reserved_pricing)[$ in $keys($hours)].{
          'market': 'reserved', 'price': $lookup($row.reserved_pricing, $), 'hours': $lookup($hours, $)
        }
      ].$merge([$row, $])
    )
  map:
    # The rows of the oldest regions have null for their workload.
    cloud_id: "workload_type = null ? gpu_type : gpu_type != null and workload_type != null ? gpu_type & '-' & workload_type"
    gpu: gpu_type
    gpu_memory_gb: vram
    market: market
    prepaid_hours: hours ?? null
    region: region
    country: "$substring(region, 0, 6) = 'india-' ? 'IN'"
    price_per_hour: price
    currency: $answer.currency
    in_stock: "market = 'reserved' ? 'unknown' : free > 0"
    vcpus: cpus_per_gpu ?? null
    memory_gb: ram_per_gpu ?? null
  set: { provider: jarvislabs, gpu_count: 1 }
