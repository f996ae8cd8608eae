domains:
  - engine
  - engine
