domains: [engine]
ranges:
  - {name: a, domain: engin, docstring: A.}
