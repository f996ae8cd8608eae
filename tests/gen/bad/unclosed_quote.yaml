ranges:
  - name: "a
