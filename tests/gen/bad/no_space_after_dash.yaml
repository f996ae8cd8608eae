ranges:
  - load
  -store

  - draw
