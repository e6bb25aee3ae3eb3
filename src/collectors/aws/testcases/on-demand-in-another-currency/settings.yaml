feeds: [list]
