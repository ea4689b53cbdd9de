metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A, serai.dev/inherited-kind: A}
spec: {constraintType: B}
targets: {A: ""}
expect:
  claimed: {serai.dev/target-kinds: "A,B", serai.dev/inherited-kind: A}
  deleted: [A]
  settled: {serai.dev/target-kinds: B}
---
metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A, serai.dev/inherited-kind: A}
spec: {constraintType: B}
targets: {A: "", B: ""}
refusal: B labels exists in the user cluster
