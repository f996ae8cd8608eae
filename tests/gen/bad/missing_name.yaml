ranges:
  - color: red
