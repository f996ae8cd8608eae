ranges:
  - {name: a, label: Copy, docstring: A.}
  - {name: b, label: Copy, docstring: B.}
