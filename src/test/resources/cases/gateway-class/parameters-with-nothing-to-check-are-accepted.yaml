parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {}}
expect: {status: "True", reason: Accepted, message: The class is accepted}
---
parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {}
expect: {status: "True", reason: Accepted, message: The class is accepted}
---
parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: envoy}
parameters: {spec: {envoy: {workloadType: "", logLevel: "", networkPublishing: {type: ""}}}}
expect: {status: "True", reason: Accepted, message: The class is accepted}
