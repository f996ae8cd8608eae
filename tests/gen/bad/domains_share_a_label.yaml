domains:
  a: {label: Engine}
  b: {label: Engine}
