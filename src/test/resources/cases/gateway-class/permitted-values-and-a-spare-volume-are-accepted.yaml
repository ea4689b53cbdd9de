parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters:
  spec:
    envoy:
      workloadType: Deployment
      networkPublishing: {type: NodePortService, ipFamilyPolicy: PreferDualStack, externalTrafficPolicy: Local}
      extraVolumes: [{name: used}, {name: spare}]
      extraVolumeMounts: [{name: used}]
      logLevel: "off"
expect: {status: "True", reason: Accepted, message: The class is accepted}
