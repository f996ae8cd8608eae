ranges:
  - {name: a, label: "Got {rows}", end_payload: {rows: int}, docstring: A.}
