rows:
  - { cloud_id: a3-megagpu-8g, region: us-central1, price_per_hour: 89.544 }
rejected:
  - 'us-east4: "Nvidia H100 80GB Mega GPU"'
  - 'us-west1: "A3Plus Instance Ram"'
  - 'us-west4: "SSD backed Local Storage"'
