feeds: [spot]
regions: [us-east-1-lim-1, us-gov-west-1]
