parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {envoy: {logLevel: false}}}
expect:
  status: "False"
  reason: InvalidParameters
  message: "ContourDeployment infra/envoy is malformed: spec.envoy.logLevel must be a string, but is a boolean"
