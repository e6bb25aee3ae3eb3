feeds: [instances]
