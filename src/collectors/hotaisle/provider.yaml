title: Hot Aisle
defaults: { base_url: https://admin.hotaisle.app, interval: 5m, requests_per_second: 1 }
auth: { needs: access to the team in the settings, scheme: Token }
settings:
  team: { description: "Your team's handle, such as acme-labs. It is not the team's name." }
feed: virtual-machines
# A size that is sold out leaves the list.
may_be_empty: true

request:
  path: /api/teams/{team}/virtual_machines/available/

required: [cloud_id, gpu_count, prepaid_hours]
mapping:
  format: json
  # The API writes an empty list as null.
  items: "$ = null ? [] : $"
  where: $not(Specs.gpus = [])
  map:
    # A size has no id, and two sizes with the same GPUs differ in their cores.
    cloud_id: "Specs.cpu_cores > 0 ? Specs.cpu_cores & '-cores'"
    gpu: $distinct(Specs.gpus.model)
    gpu_count: $sum(Specs.gpus.count)
    price_per_hour: OnDemandPrice / 100
    prepaid_hours: "MinimumReservationMinutes < 60 ? 0 : MinimumReservationMinutes / 60"
    in_stock: Quantity > 0
    vcpus: Specs.cpu_cores
    memory_gb: "$exists(Specs.ram_capacity) ? $round(Specs.ram_capacity / 1073741824)"
    disk_gb: "$exists(Specs.disk_capacity) ? $round(Specs.disk_capacity / 1073741824)"
  # The API names no place, and Hot Aisle has one site, in Michigan.
  set: { provider: hotaisle, currency: USD, country: US }
