controller: envoy
given:
  Gateway n/g:
    gatewayClassName: c
    allowedListeners: {namespaces: {from: Same}}
    listeners: [{name: api, port: 80, protocol: HTTP}]
  ListenerSet n/set: {parentRef: {name: g}, listeners: [{name: extra, port: 81, protocol: HTTP}]}
  HTTPRoute n/other: {parentRefs: [{kind: ListenerSet, name: set}], rules: [{}]}
  SecurityPolicy n/whole: {targetRefs: [{kind: Gateway, name: g}], jwt: {providers: [{name: a}]}}
  BackendTrafficPolicy n/section:
    targetRefs: [{kind: Gateway, name: g, sectionName: api}]
    rateLimit: {local: {rules: [{limit: {requests: 1}}]}}
paths: {extra other#rule-1: authentication on whole, api h#rule-1: authentication on whole; rateLimit on section}
---
controller: envoy
given:
  Gateway n/tcp: {gatewayClassName: c, listeners: [{name: db, port: 5432, protocol: TCP}]}
  TCPRoute n/db: {parentRefs: [{name: tcp}], rules: [{backendRefs: [{name: s, port: 80}]}]}
  SecurityPolicy n/p: {targetRefs: [{kind: Gateway, name: tcp}], jwt: {providers: [{name: a}]}, authorization: {defaultAction: Deny}}
  BackendTrafficPolicy n/limit: {targetRefs: [{kind: Gateway, name: tcp}], rateLimit: {local: {rules: [{limit: {requests: 1}}]}}}
paths: {db db#rule-1: authorization on p}
