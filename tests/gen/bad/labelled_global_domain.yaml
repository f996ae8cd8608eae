domains:
  "": {label: Global}
