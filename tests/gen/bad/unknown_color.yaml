ranges:
  - {name: a, color: grean, docstring: A.}
