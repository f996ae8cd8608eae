ranges:
  - {name: a, label: 読み込み, color: rde, docstring: A.}
