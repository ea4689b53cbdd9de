constraint: {spec: {enforcementAction: Deny}}
expect: ['spec.objects[1].spec.enforcementAction is "Deny", but must be one of "deny", "dryrun", "warn", "scoped"']
---
constraint: {spec: {enforcementAction: scoped}}
expect: ["spec.objects[1].spec.enforcementAction is scoped, which needs scopedEnforcementActions"]
---
constraint: {spec: {enforcementAction: scoped, scopedEnforcementActions: [{action: deny, enforcementPoints: [{name: webhook}]}]}}
expect: ['spec.objects[1].spec.scopedEnforcementActions[0].enforcementPoints[0].name is "webhook"']
---
constraint: {spec: {match: {scope: namespaced, namespaces: [Shop]}}}
expect: ['spec.objects[1].spec.match.scope is "namespaced"', 'spec.objects[1].spec.match.namespaces[0] is "Shop", but must match']
---
constraint: {spec: {match: {namespaceSelector: {matchExpressions: [{key: a, operator: In}]}}}}
expect: ["spec.objects[1].spec.match.namespaceSelector.matchExpressions[0].values must not be empty"]
---
constraint: {spec: {parameters: {limit: "1", labels: [{}]}}}
expect: ["spec.objects[1].spec.parameters.limit must be a whole number", "spec.objects[1].spec.parameters.labels[0].key is missing"]
---
constraint: {kind: K8slabels}
expect: ['spec.objects[1].kind must be spelt as in its template, "K8sLabels"']
---
template: {metadata: {name: labels}}
expect: ["spec.objects[0].metadata.name must be the template's kind in lower case"]
---
template: {metadata: {annotations: {metadata.gatekeeper.sh/requires-sync-data: Service}}}
expect: ["spec.objects[0].metadata.annotations.metadata.gatekeeper.sh/requires-sync-data must be a JSON list"]
