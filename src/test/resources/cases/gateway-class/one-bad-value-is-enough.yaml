parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {envoy: {logLevel: loud}}}
expect:
  status: "False"
  reason: InvalidParameters
  message: >-
    ContourDeployment infra/envoy: spec.envoy.logLevel is "loud", but must be one of trace, debug, info, warn, error,
    critical, off
---
parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {envoy: {networkPublishing: {externalTrafficPolicy: Near}}}}
expect:
  status: "False"
  reason: InvalidParameters
  message: >-
    ContourDeployment infra/envoy: spec.envoy.networkPublishing.externalTrafficPolicy is "Near", but must be one of
    Local, Cluster
---
parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {envoy: {networkPublishing: {ipFamilyPolicy: Both}}}}
expect:
  status: "False"
  reason: InvalidParameters
  message: >-
    ContourDeployment infra/envoy: spec.envoy.networkPublishing.ipFamilyPolicy is "Both", but must be one of
    SingleStack, PreferDualStack, RequireDualStack
