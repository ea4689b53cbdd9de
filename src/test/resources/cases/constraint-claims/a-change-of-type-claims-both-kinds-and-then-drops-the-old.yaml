metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A}
spec: {constraintType: B}
targets: {A: clusters-1}
expect: {claimed: {serai.dev/target-kinds: "A,B"}, deleted: [A], settled: {serai.dev/target-kinds: B, serai.dev/held-kind: B}}
