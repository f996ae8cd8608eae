defaults:
  <<: red
