controller: istio
given:
  HTTPRoute n/h: {parentRefs: [{name: g}], hostnames: ["*.com"], rules: [{matches: [{path: {value: /h}}]}]}
  AuthPolicy n/login: {targetRef: {kind: Gateway, name: g}, rules: {authentication: {a: {jwt: {}}}}}
paths: {https h#rule-1: none, api h#rule-1: authentication on login, https other#rule-1: authentication on login}
findings: [warning NotEnforced AuthPolicy n/login]
---
controller: projectcontour.io/gateway-controller
given:
  RateLimitPolicy n/limit: {targetRef: {kind: Gateway, name: g}, limits: {a: {rates: [{limit: 1}]}}}
paths: {https h#rule-1: none}
findings: [warning NotEnforced RateLimitPolicy n/limit]
---
controller: openshift.io/gateway-controller/v1
aliases: {openshift.io/gateway-controller/v1: istio.io/gateway-controller}
given:
  RateLimitPolicy n/limit: {targetRef: {kind: Gateway, name: g}, limits: {a: {rates: [{limit: 1}]}}}
paths: {https h#rule-1: rateLimit on limit}
---
controller: envoy
given:
  Gateway n/g:
    gatewayClassName: c
    allowedListeners: {namespaces: {from: Same}}
    listeners: [{name: api, port: 80, protocol: HTTP}]
  ListenerSet n/set: {parentRef: {name: g}, listeners: [{name: extra, port: 81, protocol: HTTP}]}
  HTTPRoute n/other: {parentRefs: [{kind: ListenerSet, name: set}], rules: [{}]}
  AuthPolicy n/login: {targetRef: {kind: Gateway, name: g}, rules: {authentication: {a: {jwt: {}}}}}
paths: {extra other#rule-1: none, api h#rule-1: authentication on login}
findings: [warning NotEnforced AuthPolicy n/login]
---
controller: istio
given:
  AuthPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], rules: {authentication: {a: {jwt: {}}}}}
paths: {https h#rule-1: none}
findings: [warning NotEnforced AuthPolicy n/login]
