metadata:
  deletionTimestamp: "2026-01-01T00:00:00Z"
  finalizers: [example.com/other]
spec: {constraintType: A}
targets: {A: clusters-1}
expect: {}
