metadata:
  deletionTimestamp: "2026-01-01T00:00:00Z"
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
spec: {constraintType: A}
targets: {A: ""}
expect: {deleted: [A]}
---
metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
spec: {constraintType: A, disabled: true}
targets: {A: ""}
expect: {deleted: [A], settled: {serai.dev/target-kinds: ""}}
