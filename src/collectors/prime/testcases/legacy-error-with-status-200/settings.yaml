feeds: [multi-node-legacy]
