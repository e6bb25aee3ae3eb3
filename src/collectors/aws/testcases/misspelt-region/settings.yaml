feeds: [list]
regions: [eu-north-1, eu-nroth-2]
