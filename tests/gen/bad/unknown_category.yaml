domains:
  engine: {categories: [memory]}
ranges:
  - {name: a, domain: engine, category: memroy, docstring: A.}
  - {name: b, category: memory, docstring: B.}
