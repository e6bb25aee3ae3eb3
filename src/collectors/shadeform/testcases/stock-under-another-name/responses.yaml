- request: GET /v1/instances/types
  body:
    instance_types:
      - cloud: scaleway
        shade_instance_type: L4
        cloud_instance_type: L4-1-24G
        hourly_price: 95
        configuration: { gpu_type: L4, num_gpus: 1 }
        availability: [{ region: paris-1, status: available }]
