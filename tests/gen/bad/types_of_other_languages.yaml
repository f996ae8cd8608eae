ranges:
  - name: step
    docstring: One step.
    payload: {loss: float64, count: uint, key: int128}
