counters:
  - {name: a, type: string, docstring: A.}
