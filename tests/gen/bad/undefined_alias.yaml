ranges: &all
  - *all
