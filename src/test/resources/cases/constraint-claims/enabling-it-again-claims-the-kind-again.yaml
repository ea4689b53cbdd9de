metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: ""}
spec: {constraintType: A, disabled: false}
expect: {claimed: {serai.dev/target-kinds: A}, deleted: [], settled: {serai.dev/target-kinds: A, serai.dev/held-kind: A}}
