ranges:
  - name: pass
    label: Pass #{n}
    payload: {n: int}
    docstring: Works around bug #123 in the driver.
  - name: scan #not cut
    label: "Scan #1" #2
    color: red #76b900
    verbosity: trace  #2
    docstring: Grows with the # of rows.
