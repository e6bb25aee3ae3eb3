feeds: [spot]
