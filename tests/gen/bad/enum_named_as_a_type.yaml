enums: {Size: [small, large]}
