spec: {}
expect: {match: {}}
---
spec: {parameters: {}}
expect: {match: {}}
