ranges:
  - name: a
    label: {function}
    docstring: A.
