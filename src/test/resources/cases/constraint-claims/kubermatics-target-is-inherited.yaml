metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
spec: {constraintType: A}
targets: {A: ""}
expect:
  claimed: {serai.dev/target-kinds: A, serai.dev/held-kind: A}
  deleted: []
  settled: {serai.dev/target-kinds: A, serai.dev/held-kind: A}
---
# After a crash that followed the first write.
metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A, serai.dev/held-kind: A}
spec: {constraintType: A}
targets: {A: ""}
expect:
  claimed: {serai.dev/target-kinds: A, serai.dev/held-kind: A}
  deleted: []
  settled: {serai.dev/target-kinds: A, serai.dev/held-kind: A}
