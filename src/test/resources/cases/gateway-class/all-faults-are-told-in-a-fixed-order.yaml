parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {envoy: {networkPublishing: {type: Carrier}, workloadType: Job}}}
expect:
  status: "False"
  reason: InvalidParameters
  message: >-
    ContourDeployment infra/envoy: spec.envoy.workloadType is "Job", but must be one of DaemonSet, Deployment;
    spec.envoy.networkPublishing.type is "Carrier", but must be one of LoadBalancerService, NodePortService,
    ClusterIPService
