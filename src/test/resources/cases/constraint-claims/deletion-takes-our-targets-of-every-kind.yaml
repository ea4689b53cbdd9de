metadata:
  deletionTimestamp: "2026-01-01T00:00:00Z"
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: "A,B,C"}
spec: {constraintType: C}
targets: {A: clusters-1, B: "", C: clusters-1}
expect: {deleted: [A, C]}
