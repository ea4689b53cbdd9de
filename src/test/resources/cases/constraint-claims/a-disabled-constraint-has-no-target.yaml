spec: {constraintType: A, disabled: true}
expect: {deleted: [], settled: {}}
---
metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A}
spec: {constraintType: A, disabled: true}
targets: {A: clusters-1}
expect: {deleted: [A], settled: {serai.dev/target-kinds: ""}}
