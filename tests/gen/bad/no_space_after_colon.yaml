ranges:
  - name:load
