ranges:
  - {name: a, color: #ff0000}
  - {name: b}
