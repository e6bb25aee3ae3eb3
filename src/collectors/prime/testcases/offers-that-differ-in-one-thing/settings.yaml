feeds: [multi-node]
