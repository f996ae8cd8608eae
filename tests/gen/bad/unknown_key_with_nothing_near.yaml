marks:
  - {name: a, batch: true, docstring: A.}
