ranges:
  - {name: acquire_gpu, docstring: A.}
  - {name: Acquire GPU, docstring: B.}
