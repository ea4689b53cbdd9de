spec:
  parameters: {labels: [gatekeeper, opa]}
  match: {kinds: [{apiGroups: [""], kinds: [Namespace]}]}
  selector: {providers: [aws], labelSelector: {matchLabels: {tier: gold}}}
expect:
  parameters: {labels: [gatekeeper, opa]}
  match: {kinds: [{apiGroups: [""], kinds: [Namespace]}]}
