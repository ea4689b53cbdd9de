controller: konghq.com/kic-gateway-controller
given:
  HTTPRoute n/other:
    metadata: {annotations: {konghq.com/plugins: "keys, acl,gone"}}
    parentRefs: [{name: g}]
    rules: [{matches: [{path: {value: /other}}]}]
  Service n/s: {metadata: {annotations: {konghq.com/plugins: guests}}, ports: [{name: web, port: 80}]}
  KongPlugin n/keys: {top: {plugin: key-auth}}
  KongPlugin n/guests: {top: {plugin: jwt, config: {anonymous: guest}}}
  KongClusterPlugin acl: {top: {plugin: acl}}
  KongClusterPlugin limit:
    metadata: {labels: {global: "true"}, annotations: {kubernetes.io/ingress.class: kong}}
    top: {plugin: rate-limiting}
paths:
  https other#rule-1: authentication on keys; authorization on acl; rateLimit on limit
  https h#rule-1: rateLimit on limit
findings: [warning FilterNotFound HTTPRoute n/other]
---
controller: konghq.com/kic-gateway-controller
given:
  HTTPRoute n/h: {metadata: {annotations: {konghq.com/plugins: keys}}, parentRefs: [{name: g}], rules: [{}]}
  HTTPRoute n/other: {metadata: {annotations: {konghq.com/plugins: own}}, parentRefs: [{name: g}], rules: [{matches: [{path: {value: /other}}]}]}
  KongPlugin n/keys: {top: {plugin: key-auth, disabled: true}}
  KongPlugin n/own: {top: {plugin: our-own}}
paths:
  api h#rule-1: none
  api other#rule-1: authentication unknown own; authorization unknown own; rateLimit unknown own; backendTLS unknown own
