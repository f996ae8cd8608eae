colors: {a: b, b: a}
