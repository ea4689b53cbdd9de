cluster: {spec: {pause: true}, status: {namespaceName: clusters-1}}
metadata:
  deletionTimestamp: "2026-01-01T00:00:00Z"
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
spec: {constraintType: A}
targets: {A: clusters-1}
expect: {}
---
cluster: {spec: {pause: false}}
spec: {constraintType: A}
expect: {}
---
cluster: {spec: {pause: false}, status: {namespaceName: clusters-1}}
spec: {constraintType: A}
expect: {claimed: {serai.dev/target-kinds: A}, deleted: [], settled: {serai.dev/target-kinds: A, serai.dev/held-kind: A}}
