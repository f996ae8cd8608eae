ranges:
  - name: a
    docstring: Note: this is slow.
