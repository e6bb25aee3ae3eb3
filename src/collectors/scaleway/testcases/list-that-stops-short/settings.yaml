zones: [fr-par-2]
