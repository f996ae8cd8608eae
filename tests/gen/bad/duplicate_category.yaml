domains:
  engine:
    categories: [io, io]
