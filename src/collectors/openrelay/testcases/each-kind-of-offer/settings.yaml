feeds: [offers]
