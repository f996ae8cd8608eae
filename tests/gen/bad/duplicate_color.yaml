colors: {Brand: red, brand: blue}
