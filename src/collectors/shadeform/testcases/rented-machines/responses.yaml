- request: GET /v1/instances
  request_headers: { x-api-key: test-api-key }
  body:
    instances:
      - &machine
        id: s-active
        name: renderer
        cloud: hyperstack
        cloud_assigned_id: "4711"
        region: canada-1
        shade_instance_type: H100x2
        configuration: { gpu_type: H100, num_gpus: 2, vram_per_gpu_in_gb: 80, interconnect: pcie }
        status: active
        hourly_price: 380
        cost_estimate: "912.5"
        launch_configuration:
          docker_configuration: { envs: [{ name: LOGIN, value: must-not-leak }] }
          script_configuration: { base64_script: must-not-leak }
      - { <<: *machine, id: s-error, status: error, status_details: pull failed for must-not-leak }
      - { <<: *machine, id: s-pending, status: pending_provider, hourly_price: 3.8 }
      - { <<: *machine, id: s-spot, rental_type: spot }
      - { <<: *machine, id: s-cpu, configuration: { gpu_type: CPU, num_gpus: 0 } }
