ranges: [a]
