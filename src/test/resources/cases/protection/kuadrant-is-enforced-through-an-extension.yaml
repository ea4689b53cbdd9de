controller: envoy
given:
  AuthPolicy n/login: {targetRef: {kind: Gateway, name: g}, rules: {authentication: {a: {jwt: {}}}}}
  EnvoyExtensionPolicy n/kuadrant: {metadata: {labels: {kuadrant.io/managed: "true"}}, targetRefs: [{kind: Gateway, name: g}], wasm: [{}]}
  EnvoyExtensionPolicy n/lua: {targetRefs: [{kind: HTTPRoute, name: h}], lua: [{}]}
paths:
  https other#rule-1: authentication on login
  https h#rule-1: authentication unknown login lua; authorization unknown lua; rateLimit unknown lua
