- request: GET /v1/core/flavors
  request_headers: { api_key: test-api-key }
  body:
    status: true
    message: Getting flavors successful
    data:
      - gpu: H100-80G-PCIe-NVLink
        region_name: CANADA-1
        flavors:
          - &h100
            id: 101
            name: n3-H100-NVLinkx8
            region_name: CANADA-1
            gpu: H100-80G-PCIe-NVLink
            gpu_count: 8
            cpu: 252
            ram: 1440
            disk: 100
            ephemeral: 6500
            stock_available: true
            token: must-not-leak
          - { <<: *h100, name: n3-H100-NVLinkx8-bigroot, disk: 6600, stock_available: false }
      # A name repeats in another region.
      - flavors: [{ <<: *h100, region_name: NORWAY-1 }]
      - flavors:
          - &l40 { name: n3-L40x2, region_name: US-1, gpu: L40, gpu_count: 2, stock_available: true }
          - { <<: *l40, name: n3-L40x2-spot, gpu: L40-spot }
          - { <<: *l40, name: n3-B200-SXM6x2, gpu: B200-SXM }
          - { <<: *l40, name: n3-RTX-A6000x2, gpu: RTX-A6000 }
          - { <<: *l40, name: n3-H200-SXM5x2, gpu: H200-141G-SXM5 }
          - { <<: *l40, name: n3-L40x4, stock_available: null }
          - { <<: *l40, name: n1-cpu-small, gpu: "", gpu_count: 0 }

- request: GET /v1/pricebook
  request_headers: { api_key: test-api-key }
  body:
    - { id: 1, name: vCPU, value: "0E-9" }
    - { id: 2, name: H100-80G-PCIe-NVLink, value: "1.755000000", original_value: "1.950000000", discount_applied: true }
    - { id: 3, name: L40, value: 1 }
    - { id: 4, name: L40-spot, value: "0.800000000" }
    # The B200 has only a row under its flavor's name, the A6000 a zero, and the H200 two rows that disagree.
    - { id: 5, name: n3-B200-SXM6x2, value: "9.000000000" }
    - { id: 6, name: RTX-A6000, value: "0E-9" }
    - { id: 7, name: H200-141G-SXM5, value: "3.500000000" }
    - { id: 8, name: H200-141G-SXM5, value: "2.450000000" }
    - { id: 9, name: A100-80G-SXM4, value: "1.600000000" }
