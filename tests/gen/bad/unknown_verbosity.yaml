ranges:
  - {name: a, verbosity: verbos, docstring: A.}
  - {name: b, verbosity: 3, docstring: B.}
