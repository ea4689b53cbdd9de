name: sixty-four-characters-are-one-more-than-gatekeeper-will-ever-use
spec: {}
refusal: Gatekeeper refuses a name of more than 63 characters
---
spec: {constraintType: ""}
refusal: spec.constraintType is "", but must be the kind of a ConstraintTemplate
---
spec: {constraintType: Secret.example.com}
refusal: spec.constraintType is "Secret.example.com", but must be the kind of a ConstraintTemplate
---
spec: {match: {excludedNamespace: [kube-system]}}
refusal: spec.match.excludedNamespace is not a field
---
spec: {match: {namespaceSelector: {matchLabel: {team: shop}}}}
refusal: spec.match.namespaceSelector.matchLabel is not a field; choose among matchLabels, matchExpressions
---
spec: {enforcementAction: dry-run}
refusal: spec.enforcementAction is "dry-run", but must be one of deny, dryrun, warn, scoped
