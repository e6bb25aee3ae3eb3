zones: [fr-par-2, pl-waw-2]
