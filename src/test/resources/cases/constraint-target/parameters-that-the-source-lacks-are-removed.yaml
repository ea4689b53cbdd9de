spec: {}
found: {match: {}, parameters: {labels: [opa]}}
expect: {match: {}}
---
spec: {parameters: {}}
found: {match: {}, parameters: {labels: [opa]}}
expect: {match: {}}
