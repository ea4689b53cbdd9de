metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A, serai.dev/held-kind: A}
spec: {constraintType: B}
targets: {A: ""}
expect:
  claimed: {serai.dev/target-kinds: "A,B", serai.dev/held-kind: A}
  deleted: [A]
  settled: {serai.dev/target-kinds: B, serai.dev/held-kind: B}
---
metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A, serai.dev/held-kind: A}
spec: {constraintType: B}
targets: {A: "", B: ""}
refusal: B labels exists in the user cluster
