ranges:
  - name: load
    docstring: *Very* slow.
