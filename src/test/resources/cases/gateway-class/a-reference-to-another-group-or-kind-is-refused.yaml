parametersRef: {group: invalidgroup.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {}}
expect:
  status: "False"
  reason: InvalidParameters
  message: >-
    spec.parametersRef.group is "invalidgroup.io", but must be projectcontour.io
    (in the reference to ContourDeployment infra/envoy)
---
parametersRef: {group: projectcontour.io, kind: InvalidKind, namespace: infra, name: envoy}
parameters: {spec: {}}
expect:
  status: "False"
  reason: InvalidParameters
  message: >-
    spec.parametersRef.kind is "InvalidKind", but must be ContourDeployment
    (in the reference to InvalidKind infra/envoy)
