metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: "A,B"}
spec: {constraintType: A}
targets: {A: clusters-1, B: clusters-1}
expect: {claimed: {serai.dev/target-kinds: "A,B"}, deleted: [B], settled: {serai.dev/target-kinds: A, serai.dev/held-kind: A}}
