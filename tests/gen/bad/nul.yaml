docstring: "a\0b"
