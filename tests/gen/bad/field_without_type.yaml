ranges:
  - {name: a, payload: [bytes], docstring: A.}
