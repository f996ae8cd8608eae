ranges:
  - name: load
    docstring: Reads it.
    color: #f00
