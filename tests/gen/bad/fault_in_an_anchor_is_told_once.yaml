x-base: &base {color: grean, docstring: A.}
ranges:
  - {<<: *base, name: a}
  - {<<: *base, name: b}
