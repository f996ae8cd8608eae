docstring: Pasted.
ranges: []
