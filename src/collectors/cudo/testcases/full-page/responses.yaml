# Made up. The API has ignored the size that was asked for, and does not say how many types there are.
- request: GET /v1/machines-types
  body:
    totalCount: 0
    pageSize: 1
    machineTypes:
      - id: big-h100
        dataCenterId: se-town-1
        gpus: 8
        gpuModelId: nvidia-h100
        networkType: ETHERNET
        machinesFree: 2
        prices: [{ commitmentTerm: COMMITMENT_TERM_NONE, priceHr: { value: "16.4" } }]
