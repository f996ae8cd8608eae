ranges:
  - name: a
    payload: {row count: int, RowCount: int}
    docstring: A.
