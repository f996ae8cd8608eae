enums: {op: [sum, sum]}
