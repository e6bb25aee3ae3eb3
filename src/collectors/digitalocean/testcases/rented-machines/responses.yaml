- request: GET /v2/droplets?type=gpus&page=1
  body:
    meta: { total: 3 }
    # The next page is asked for by its number, and never by this link.
    links: { pages: { next: $BASE_URL/v2/elsewhere } }
    droplets:
      - &droplet
        id: 301
        name: pool-a1
        status: active
        region: { slug: tor1 }
        size:
          slug: gpu-h100x8-640gb
          price_hourly: 23.92
          gpu_info: { count: 8, model: nvidia_h100, vram: { amount: 640, unit: gib } }
        networks: { v4: [{ ip_address: 10.118.0.2 }] }
        tags: [must-not-leak]

- request: GET /v2/droplets?type=gpus&page=2
  body:
    meta: { total: 3 }
    droplets:
      - { <<: *droplet, id: 302, status: "off" }
      - { <<: *droplet, id: 303, status: new, size: { slug: s-1vcpu-1gb, price_hourly: 0.009 } }
