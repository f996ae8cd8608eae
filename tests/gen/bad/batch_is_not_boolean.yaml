ranges:
  - {name: a, batch: 256, docstring: A.}
