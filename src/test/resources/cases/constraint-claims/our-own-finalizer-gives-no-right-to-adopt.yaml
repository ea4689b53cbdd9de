metadata:
  finalizers: [kubermatic.k8c.io/cleanup-gatekeeper-constraints]
  annotations: {serai.dev/target-kinds: A}
spec: {constraintType: A}
targets: {A: ""}
refusal: set constraint-sync.adopt=true
