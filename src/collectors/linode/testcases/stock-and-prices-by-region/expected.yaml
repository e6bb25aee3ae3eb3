rows:
  - identity: '{"gpus":4,"id":"g1-gpu-rtx6000-4","market":"on_demand","region":"us-east"}'
    provider: linode
    gpu: RTX 6000 24GB PCIe
    gpu_count: 4
    price_per_hour: 6
    price_per_gpu_hour: 1.5
    currency: USD
    in_stock: true
    country: US
    vcpus: 24
    memory_gb: 128
    disk_gb: 2560
  - { region: br-gru, country: BR, price_per_hour: 8.4, in_stock: true }
  - { region: eu-west, country: GB, price_per_hour: 6, in_stock: false }
  - { gpu: RTX 4000 Ada 20GB PCIe, gpu_count: 2, price_per_gpu_hour: 0.52, country: DE }
