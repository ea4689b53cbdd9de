parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters:
  spec:
    envoy:
      extraVolumes: [{name: volume-b}]
      extraVolumeMounts: [{name: volume-a, mountPath: /a}, {name: volume-a, mountPath: /b}]
expect:
  status: "False"
  reason: InvalidParameters
  message: >-
    ContourDeployment infra/envoy: spec.envoy.extraVolumeMounts names "volume-a", which is not in
    spec.envoy.extraVolumes
