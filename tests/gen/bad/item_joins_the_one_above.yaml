enums:
  stage:
    - load
     - parse
    - draw
ranges:
  - name: read
    docstring: Slow with
      - a cold cache
      - a full disk
  - name: write
    docstring: One - and only
      one - write.
