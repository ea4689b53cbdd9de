spec:
  match: &match
    scope: Namespaced
    name: web-*
    source: Original
    namespaces: [shop]
    excludedNamespaces: [kube-*]
    labelSelector: {matchLabels: {tier: ""}}
    namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
expect: {match: *match}
