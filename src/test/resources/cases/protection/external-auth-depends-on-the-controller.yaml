controller: example.com/other
given:
  HTTPRoute n/h: {parentRefs: [{name: g}], rules: [{filters: [{type: ExternalAuth, externalAuth: {backendRef: {name: s, port: 80}}}]}]}
paths: {https h#rule-1: authentication on h; authorization unknown h, https other#rule-1: none}
---
controller: istio
given:
  HTTPRoute n/h: {parentRefs: [{name: g}], rules: [{filters: [{type: ExternalAuth, externalAuth: {backendRef: {name: s, port: 80}}}]}]}
paths: {https h#rule-1: none}
findings: [warning NotEnforced HTTPRoute n/h]
