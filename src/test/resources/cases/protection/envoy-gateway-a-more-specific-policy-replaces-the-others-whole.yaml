controller: envoy
given:
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], jwt: {providers: [{name: a}]}}
  SecurityPolicy n/cors: {targetRefs: [{kind: HTTPRoute, name: h}], cors: {allowOrigins: ["*"]}}
paths: {https h#rule-1: none, https other#rule-1: authentication on login}
---
controller: envoy
given:
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], oidc: {clientID: a}}
  SecurityPolicy n/empty: {targetRefs: [{kind: Gateway, name: g, sectionName: api}]}
paths: {api h#rule-1: none, https h#rule-1: authentication on login}
---
controller: envoy
given:
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], basicAuth: {users: {name: u}}}
  SecurityPolicy n/cors: {targetSelectors: [{kind: HTTPRoute}], cors: {allowOrigins: ["*"]}}
paths: {https h#rule-1: none, api other#rule-1: none}
findings: [warning Overridden SecurityPolicy n/login]
