# Made up, in the shape of a recorded answer.
- request: GET /v1/machines-types?pageSize=100
  body:
    totalCount: 0
    pageSize: 100
    machineTypes:
      - &type
        id: big-h100
        dataCenterId: se-town-1
        gpus: 8
        gpuModelId: nvidia-h100
        networkType: INFINIBAND
        machinesFree: 2
        cpuCores: 64
        prices:
          - &committed { commitmentTerm: COMMITMENT_TERM_12_MONTHS, priceHr: { value: "10.000000" } }
          - { commitmentTerm: COMMITMENT_TERM_NONE, priceHr: { value: "16.400" } }
      - {
          <<: *type,
          id: big-nvl,
          dataCenterId: gb-town-2,
          gpuModelId: nvidia-h100-nvl-pcie,
          networkType: ETHERNET,
          machinesFree: 0,
        }
      - { <<: *type, id: by-contract, prices: [*committed] }
      - { <<: *type, id: no-gpu, gpus: 0, gpuModelId: "" }
