regions: [southamerica-west1]
all_priced_regions: true
