parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
expect:
  status: "False"
  reason: InvalidParameters
  message: ContourDeployment infra/envoy does not exist; create it or correct spec.parametersRef
  dangling: true
