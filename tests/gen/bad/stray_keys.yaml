enums:
  op: {sum: 1}
ranges:
  - {name: load, docstring: Reads it, then parses it.}
  - store:
    docstring: Writes it.
marks:
  name: spill
counters:
  depth:
    scale:
    docstring: Tasks.
