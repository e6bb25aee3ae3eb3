feeds: [instances]
regions: [us-east-1, eu-north-1]
