ranges:
  - {name: a, label: "Copy {byts}", payload: {bytes: size}, docstring: A.}
