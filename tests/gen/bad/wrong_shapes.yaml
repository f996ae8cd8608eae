ranges: a
defaults: [red]
marks:
  b: some text
