ranges:
  - {name: "--", docstring: A.}
