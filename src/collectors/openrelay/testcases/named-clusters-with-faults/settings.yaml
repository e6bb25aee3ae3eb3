clusters: [sound, hidden, no-list]
