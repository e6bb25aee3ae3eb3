- request: GET /v1/instances/types
  request_headers: { x-api-key: test-api-key }
  body:
    instance_types:
      # The interconnect is wrong, and one region is there for both markets.
      - cloud: crusoe
        shade_instance_type: A100_sxm4_80Gx8
        cloud_instance_type: a100-80gb-sxm-ib.8x
        hourly_price: 1560
        deployment_type: vm
        configuration:
          gpu_type: A100_80G
          num_gpus: 8
          vram_per_gpu_in_gb: 80
          interconnect: pcie
          nvlink: true
          vcpus: 96
          memory_in_gb: 960
          storage_in_gb: 7680
        boot_time: { min_boot_in_sec: must-not-leak }
        availability:
          - { region: us-east1-a, available: true, display_name: "US, Culpeper, VA", rental_type: on_demand }
          - { region: us-east1-a, available: true, rental_type: spot, hourly_price: "9.60" }
          - { region: london-1, available: false, display_name: "UK, London" }
          - { region: london-1, available: true, rental_type: monthly }
      # The configuration is at the top level.
      - cloud: datacrunch
        shade_instance_type: RTXPro6000
        cloud_instance_type: 1RTXPRO6000.30V
        hourly_price: 179
        gpu_type: RTXPro6000
        num_gpus: 1
        availability: [{ region: any, available: true }]
      - cloud: hyperstack
        shade_instance_type: H100x2
        cloud_instance_type: n3-H100-NVLinkx2
        hourly_price: 390
        configuration: { gpu_type: H100, num_gpus: 2, vram_per_gpu_in_gb: 80, interconnect: pcie }
        availability: []
      - { cloud: massedcompute, shade_instance_type: cpu_small, configuration: { gpu_type: CPU, num_gpus: 0 } }
