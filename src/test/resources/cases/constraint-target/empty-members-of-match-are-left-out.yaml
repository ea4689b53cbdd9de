spec: {}
expect: {match: {}}
---
spec:
  match:
    kinds: [{apiGroups: [], kinds: [Pod]}]
    scope: ""
    namespaces: []
    labelSelector: {}
    namespaceSelector: {matchLabels: {}, matchExpressions: []}
expect: {match: {kinds: [{kinds: [Pod]}]}}
