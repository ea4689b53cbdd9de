parametersRef: {group: projectcontour.io, kind: ContourDeployment, name: envoy}
parameters: {spec: {}}
expect:
  status: "False"
  reason: InvalidParameters
  message: spec.parametersRef.namespace is missing; say where ContourDeployment envoy is
