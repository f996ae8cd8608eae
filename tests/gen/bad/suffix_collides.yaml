ranges:
  - {name: foo_push, docstring: A.}
  - {name: foo, docstring: B.}
