parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {envoy: {workloadType: daemonset}}}
expect:
  status: "False"
  reason: InvalidParameters
  message: >-
    ContourDeployment infra/envoy: spec.envoy.workloadType is "daemonset", but must be one of DaemonSet, Deployment
