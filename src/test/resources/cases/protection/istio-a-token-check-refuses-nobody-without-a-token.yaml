controller: istio
given:
  RequestAuthentication n/jwt: {jwtRules: [{issuer: a}]}
paths: {https h#rule-1: none}
---
controller: istio
given:
  RequestAuthentication n/jwt: {jwtRules: [{issuer: a}]}
  AuthorizationPolicy n/deny:
    action: DENY
    rules: [{from: [{source: {notRequestPrincipals: ["*"]}}], to: [{operation: {paths: [/admin*]}}]}]
paths: {https h#rule-1: authentication conditional deny jwt; authorization conditional deny, https h#rule-2: none}
requests:
  GET a.com/admin/users: authentication on deny jwt; authorization on deny
  GET a.com/x/../admin: authentication on deny jwt; authorization on deny
  GET a.com/Admin: none
---
controller: istio
given:
  RequestAuthentication n/jwt: {jwtRules: [{issuer: a}]}
  AuthorizationPolicy n/allow:
    rules:
      - {from: [{source: {requestPrincipals: ["*"]}}]}
      - {to: [{operation: {methods: [GET], paths: [/public/*]}}]}
requests:
  GET a.com/public/a: none
  POST a.com/public/a: authentication on allow jwt; authorization on allow
---
# One way in without a token is enough.
controller: istio
given:
  RequestAuthentication n/jwt: {jwtRules: [{issuer: a}]}
  AuthorizationPolicy n/claims: {rules: [{when: [{key: "request.auth.claims[group]", values: [staff]}]}]}
  AuthorizationPolicy n/office: {rules: [{from: [{source: {remoteIpBlocks: [10.0.0.0/8]}}], to: [{operation: {paths: [/a]}}]}]}
requests:
  GET a.com/a: authorization on claims office
  GET a.com/b: authentication on claims jwt; authorization on claims
