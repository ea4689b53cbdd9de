metadata:
  deletionTimestamp: "2026-01-01T00:00:00Z"
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A}
spec: {constraintType: A}
expect: {deleted: []}
---
metadata:
  deletionTimestamp: "2026-01-01T00:00:00Z"
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: "A,not a kind"}
spec: {constraintType: 5, disabled: maybe}
targets: {A: clusters-1}
expect: {deleted: [A]}
