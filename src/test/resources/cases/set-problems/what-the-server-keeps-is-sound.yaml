constraint: {spec: {parameters: {free: {any: {thing: 1}}, limit: "${LIMIT}"}, match: {excludedNamespaces: [kube-*]}}}
expect: []
---
template: {apiVersion: templates.gatekeeper.sh/v1beta1}
constraint: {spec: {parameters: {other: 1, labels: [{key: a, more: b}]}}}
expect: []
---
constraint: {kind: K8sOfAnotherSet, spec: {parameters: {other: 1}}}
expect: []
---
constraint: {metadata: {uid: a, resourceVersion: "7", managedFields: []}, status: {totalViolations: 1}}
expect: []
