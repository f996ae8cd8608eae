colors:
  brand: #76b900
