range:
  - nmae: a
    color: bleu
    docstring: A.
  - name: A
    verbosity: loud
    payload: {n: int46}
