ranges:
  - name: a
    colour: red
    docstring: A.
