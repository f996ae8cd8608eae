prefix: 3d
