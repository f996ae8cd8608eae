ranges:
  - name: a
   color: red
