ranges: []
---
marks: []
