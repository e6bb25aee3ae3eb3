rows:
  - { cloud_id: a4-highgpu-8g, region: southamerica-west1, country: CL }
