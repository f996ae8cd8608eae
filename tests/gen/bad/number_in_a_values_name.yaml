enums:
  pasted: [SUM = 1, NONE=-1]
  tight: {values: {sum:1, max: 4}}
  meant: [4:2:0, "k=2", a=b, n=1: 1]
