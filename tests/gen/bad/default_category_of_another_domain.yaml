domains:
  engine: {categories: [memory]}
  comms:
defaults: {domain: engine, category: memory}
ranges:
  - {name: a, domain: comms, docstring: A.}
