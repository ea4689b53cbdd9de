controller: istio
given:
  AuthorizationPolicy n/one-host: {rules: [{to: [{operation: {hosts: [A.com]}}]}]}
requests:
  GET a.com/: none
  GET b.com/: authorization on one-host; refused 403
  GET a.com:8443/: authorization on one-host; refused 403
---
controller: istio
given:
  AuthorizationPolicy n/nothing: {}
requests:
  GET a.com/: authorization on nothing; refused 403
---
controller: istio
given:
  AuthorizationPolicy n/deny: {action: DENY, rules: [{to: [{operation: {paths: ["/users/{*}/keys/{**}"], notMethods: [GET]}}]}]}
requests:
  PUT a.com/users/7/keys/a/b: authorization on deny; refused 403
  GET a.com/users/7/keys/a/b: none
  PUT a.com/users/7/8/keys/a: none
---
controller: istio
given:
  AuthorizationPolicy n/trial: {metadata: {annotations: {istio.io/dry-run: "true"}}}
  AuthorizationPolicy n/audit: {action: AUDIT, rules: [{}]}
requests:
  GET a.com/: none
---
controller: istio
given:
  AuthorizationPolicy n/ask: {action: CUSTOM, provider: {name: opa}, rules: [{to: [{operation: {paths: [/a]}}]}]}
  AuthorizationPolicy n/trial:
    metadata: {annotations: {istio.io/dry-run: "true"}}
    action: CUSTOM
    rules: [{to: [{operation: {paths: [/b]}}]}]
requests:
  GET a.com/a: authentication unknown ask; authorization on ask
  GET a.com/b: authentication unknown trial; authorization unknown trial
  GET a.com/c: none
