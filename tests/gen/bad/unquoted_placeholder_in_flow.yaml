ranges:
  - {name: copy, label: Copy {n}, payload: {n: int}}
