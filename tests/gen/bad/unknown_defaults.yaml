domains:
  engine: {categories: [memory]}
defaults: {domain: motor, category: memroy}
ranges:
  - {name: a, docstring: A.}
