ranges:
  - {name: a, batch: true, payload: {path: string}, docstring: A.}
  - {name: b, batch: true, end_payload: {rows: int}, docstring: B.}
  - {name: c, batch: true, label: "{function}", docstring: C.}
