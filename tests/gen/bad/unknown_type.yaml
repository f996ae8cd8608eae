enums: {reduce_op: [sum]}
ranges:
  - name: a
    payload: {x: flaot, y: reduceop, z: char*}
    docstring: A.
