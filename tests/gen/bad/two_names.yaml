ranges:
  a: {name: b, docstring: A.}
