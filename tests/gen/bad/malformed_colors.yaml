colors:
  short: "#f00"
  css_alpha: "#ff000080"
  bare: 112233
  seven: 0x1234567
