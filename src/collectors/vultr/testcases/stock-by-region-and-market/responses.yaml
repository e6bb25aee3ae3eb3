- request: GET /v2/plans?cursor=second
  body:
    meta: { total: 2, links: { next: "" } }
    plans:
      - id: vcg-l40s-16c-180g-48vram
        type: vcg
        gpu_type: NVIDIA_L40S
        gpu_count: "1"
        gpu_vram_gb: 48
        hourly_cost: 1.7
        monthly_cost: 1142.4
        hourly_cost_preemptible: 1.1
        deploy_ondemand: true
        deploy_preemptible: false
        location_cost: { fra: { hourly_cost: 1.9 } }
        locations: [ewr, fra]
        vcpu_count: 16
        ram: 184320
        disk: 1200
        disk_count: 1
        note: must-not-leak

- request: GET /v2/plans?type=all
  body:
    meta: { total: 2, links: { next: second } }
    plans:
      - { id: vc2-1c-1gb, type: vc2, gpu_brand: none, hourly_cost: 0.007, locations: [ewr] }

- request: GET /v2/plans-metal
  body:
    meta: { total: 3, links: { next: "" } }
    plans_metal:
      - { id: vbm-6c-32gb, type: SSD, hourly_cost: 0.3, locations: [ewr] }
      - id: vbm-256c-3072gb-8-b200-gpu
        gpu_type: NVIDIA_B200
        gpu_count: 8
        gpu_vram_gb: 1536
        hourly_cost: 68
        hourly_cost_preemptible: 25.6
        deploy_ondemand: false
        deploy_preemptible: true
        location_cost: { fra: { hourly_cost: 70, hourly_cost_preemptible: 28 } }
        locations: []
        cpu_threads: 256
        disk: 3576
        disk_count: 8
      - id: vbm-112c-2048gb-8-h100-gpu
        gpu_type: NVIDIA_H100
        gpu_count: 8
        gpu_vram_gb: 640
        hourly_cost: 24
        hourly_cost_preemptible: 18
        deploy_preemptible: true
        locations: []

- request: GET /v2/regions
  body:
    meta: { total: 3, links: { next: "" } }
    regions:
      - { id: ewr, country: US }
      - { id: fra, country: DE }
      - { id: hnl, country: US }

- request: GET /v2/regions/ewr/availability
  body: { available_plans: [vc2-1c-1gb, vcg-l40s-16c-180g-48vram] }

# The L40S plan names this region but is sold out in it. The B200 plan does not name it, but can be had.
- request: GET /v2/regions/fra/availability
  body: { available_plans: [vc2-1c-1gb, vbm-256c-3072gb-8-b200-gpu] }

# A region with no GPU plans may be empty.
- request: GET /v2/regions/hnl/availability
  body: { available_plans: [] }
