controller: envoy
given:
  SecurityPolicy n/a-login: {day: 2, targetRefs: [{kind: HTTPRoute, name: h}], jwt: {providers: [{name: a}]}}
  SecurityPolicy n/z-cors: {day: 1, targetSelectors: [{kind: HTTPRoute}], cors: {}}
paths: {https h#rule-1: none}
findings: [error Conflicted SecurityPolicy n/a-login]
---
controller: envoy
given:
  SecurityPolicy n/login: {targetRefs: [{kind: HTTPRoute, name: h}], jwt: {providers: [{name: a}]}}
  BackendTrafficPolicy n/limit: {targetRefs: [{kind: HTTPRoute, name: h}], rateLimit: {local: {rules: [{limit: {requests: 1}}]}}}
paths: {https h#rule-1: authentication on login; rateLimit on limit}
