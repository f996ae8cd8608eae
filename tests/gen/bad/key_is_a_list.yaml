ranges:
  [a]: {}
