constraint: {spec: {parameters: {lables: [{key: a}]}}}
expect: ["spec.objects[1].spec.parameters.lables is not a field, and would be dropped; choose among labels, limit, free"]
---
constraint: {spec: {parameters: {labels: [{key: a}, {key: b, regx: c}]}}}
expect: ["spec.objects[1].spec.parameters.labels[1].regx is not a field"]
---
constraint: {spec: {match: {excludedNamespace: [a], kinds: [{kind: [Pod]}], labelSelector: {matchLabel: {a: b}}}}}
expect: ["spec.objects[1].spec.match.excludedNamespace is", "spec.objects[1].spec.match.kinds[0].kind is", "spec.objects[1].spec.match.labelSelector.matchLabel is"]
---
constraint: {parameters: {limit: 1}, metadata: {match: {}}}
expect: ["spec.objects[1].metadata.match is not a field", "spec.objects[1].parameters is not a field"]
---
template: {spec: {crd: {spec: {validation: {openAPIV3Schema: null}}}}}
constraint: {spec: {parameters: {limit: 1}}}
expect: ["spec.objects[1].spec.parameters would be dropped, since the template has no openAPIV3Schema"]
---
template: {spec: {targets: [{target: t, reg: x}]}}
expect: ["spec.objects[0].spec.targets[0].reg is not a field"]
---
set: {updateSelecter: {}, enforceSelector: {matchLabel: {a: b}}}
expect: ["spec.updateSelecter is not a field", "spec.enforceSelector.matchLabel is not a field"]
