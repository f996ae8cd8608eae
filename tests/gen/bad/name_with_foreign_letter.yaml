ranges:
  - {name: größe, docstring: A.}
