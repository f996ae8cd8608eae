ranges:
  - name: a
    color: red
    color: blue
    docstring: A.
