# Here `count` is only that of the page.
- request: GET /v1/core/virtual-machines?page=1&pageSize=50
  body:
    status: true
    count: 3
    page_size: 3
    instances:
      - &machine
        id: 101
        name: worker-1
        status: ACTIVE
        environment: { name: must-not-leak, region: CANADA-1 }
        flavor: { name: n3-H100x4, gpu: H100-80G-PCIe, gpu_count: 4 }
        callback_url: https://hooks.example/must-not-leak
      - { <<: *machine, id: 102, status: SHUTOFF }
      - { <<: *machine, id: 103, status: HIBERNATED }

- request: GET /v1/core/virtual-machines?page=2
  body:
    status: true
    count: 2
    page_size: 3
    instances:
      - {
          <<: *machine,
          id: 104,
          status: ERROR,
          flavor: { name: n3-H100x1-spot, gpu: H100-80G-PCIe-spot, gpu_count: 1 },
        }
      - { <<: *machine, id: 105, flavor: { name: n1-cpu-small, gpu: "", gpu_count: 0 } }

- request: GET /v1/pricebook
  body:
    - { name: H100-80G-PCIe, value: "1.90" }
    - { name: H100-80G-PCIe-spot, value: "1.52" }
