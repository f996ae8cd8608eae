enums:
  - name: a
  - {name: b, values: []}
