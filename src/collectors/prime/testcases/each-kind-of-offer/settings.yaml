feeds: [gpus]
