ranges:
  - {name: a, label: "open {", docstring: A.}
  - {name: b, label: "close }", docstring: B.}
