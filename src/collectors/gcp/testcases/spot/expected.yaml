rows:
  - { cloud_id: a4-highgpu-8g, gpu: B200 180GB SXM, market: list_spot, price_per_hour: 36, country: NL }
  - { cloud_id: a3-ultragpu-8g, gpu: H200 141GB SXM, market: list_spot, price_per_hour: 37.792 }
