ranges:
  - name: a
    color: #ff0000
    docstring: A.
