# yaml-language-server: $schema=./gpuledger.schema.json
# Copy this to gpuledger.yaml, and check it with "gpuledger check". See docs/settings.md for every setting.
# Keys and channel addresses stay out of this file. Put them in the environment, in .env or in a file of their own.

# Offers are ranked in this currency.
# currency: USD

sources:
  # Public price lists and exchange rates need no key. docs/reference/sources.md has every type.
  # gpurentalprices: { type: gpurentalprices }   # over 30 providers, with 90 days of their past
  # aws: { type: aws, regions: [us-east-1, eu-west-1] }
  # scaleway: { type: scaleway, zones: [fr-par-2, pl-waw-2] }
  # hydrahost: { type: hydrahost }
  # ecb: { type: ecb }

  # Prices and stock. The key is in PRIME_API_KEY.
  prime:
    type: prime
    feeds: [gpus, multi-node-legacy] # multi-node may replace the second
    interval: 1m
    # filters: { regions: [united_states, canada] }   # any of the API's own query parameters
    # stale_after: 3m                  # how long a snapshot holds; three intervals, and 2m at least
    # timeout: 20s                     # of one request
    # requests_per_second: 50
    # api_key_env: PRIME_API_KEY       # or api_key_file

  # Any other API, file or command, through a mapping (docs/providers/custom.md).
  # acme:
  #   type: custom
  #   base_url: https://api.acme.example
  #   path: /v1/gpus
  #   items: data
  #   map: { cloud_id: id, gpu: model, gpu_count: gpus, price_per_hour: cents / 100, in_stock: free > 0 }
  #   set: { provider: acme, currency: USD }

  # Every cluster of the key's organisation. The key is in OPENRELAY_API_KEY.
  # serving:
  #   type: openrelay
  #   interval: 30s
  #   startup_grace: 15m               # how long a new replica may take before it counts as down

  # The clusters named here. The key is in AION_API_KEY.
  # training:
  #   type: aion
  #   base_url: https://aion.example.com
  #   auth_header: Authorization       # any other header gets the key without "Bearer"
  #   account_id: acc_1
  #   project_id: prj_1
  #   clusters:                        # an id, or an id with what the API does not say
  #     - ext_1
  #     - { id: ext_2, gpu: H100 80GB SXM, gpus_per_replica: 8, replicas_wanted: 4 }
  #   replica_kinds: [vm]              # the resource types that are replicas; all by default
  #   statuses: { up: [serving] }      # added to the built-in words

  # The hosts whose GPUs dcgm-exporter or AMD's exporter reports.
  # dcgm:
  #   type: prometheus
  #   base_url: http://prometheus:9090
  #   selector: cluster="train"

# Your own names for GPUs and providers (docs/names.md).
# aliases:
#   gpus: { big-hopper: H100 80GB SXM }
#   providers: { Acme Cloud Inc: acme }

# The address at which people open the pages. With it, each message links to its node, cluster, GPU or source.
# public_url: https://gpuledger.example.com

# Where alerts go (docs/channels.md). The types are slack, discord, ntfy, pagerduty, telegram and webhook.
# channels:
#   team: { type: slack, url_env: SLACK_WEBHOOK_URL }

# alerts:
#   b200-is-back: { when: in_stock, gpus: [B200], min_gpu_count: 8, notify: [team] }
#   cheap-h100:   { when: price_below, gpus: [H100], price_per_gpu_hour: 2.00, notify: [team] }
#   h200-bargain: { when: price_below, gpus: [H200], percent_below_usual: 15, notify: [team] }
#   replica-down: { when: replica_down, for: 2m, notify: [team] }
#   short-handed: { when: cluster_degraded, for: 5m, notify: [team] }
#   gone:         { when: cluster_gone, repeat: 4h, notify: [team] }
#   disk:         { when: disk_full, percent: 90, notify: [team] }
#   broken-gpu:   { when: gpu_error, notify: [team] }
#   blind:        { when: feed_stale, notify: [team] }

# What you pay for a cluster, for "gpuledger spend" and "gpuledger claim" (docs/spend.md).
# contracts:
#   acme:
#     clusters: [train]
#     price_per_gpu_hour: 2.50
#     sla: { per: replica, credits: { 99.5: 10, 99: 30, 95: 100 }, min_outage: 1m }
