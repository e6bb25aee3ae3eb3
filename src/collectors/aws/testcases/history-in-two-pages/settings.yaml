feeds: [spot-history]
regions: [us-east-2]
