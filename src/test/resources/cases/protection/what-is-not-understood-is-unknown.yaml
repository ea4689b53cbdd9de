controller: envoy
given:
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], jwt: {providers: [{name: a}]}}
  MagicPolicy.example.com n/magic: {targetRef: {kind: HTTPRoute, name: h}}
paths:
  https h#rule-1: authentication on login; authorization unknown magic; rateLimit unknown magic; clientTLS unknown magic; backendTLS unknown magic
  https other#rule-1: authentication on login
---
given:
  HTTPRoute n/h: {parentRefs: [{name: g}], rules: [{filters: [{type: ExtensionRef, extensionRef: {group: example.com, kind: Gate, name: x}}]}]}
paths: {api h#rule-1: authentication unknown x; authorization unknown x; rateLimit unknown x; backendTLS unknown x}
---
# A policy whose target cannot be read may replace any other of its kind.
controller: envoy
given:
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], jwt: {providers: [{name: a}]}}
  SecurityPolicy n/broken: {targetRefs: h}
paths: {https h#rule-1: authentication unknown broken; authorization unknown broken}
findings: [error Malformed SecurityPolicy n/broken]
---
controller: envoy
unreadable: [BackendTrafficPolicy.gateway.envoyproxy.io, AuthorizationPolicy.security.istio.io]
paths: {https h#rule-1: rateLimit unknown}
caveats: [BackendTrafficPolicy.gateway.envoyproxy.io was not read]
---
given:
  Gateway n/g: {gatewayClassName: elsewhere, listeners: [{name: api, port: 80, protocol: HTTP}]}
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], jwt: {providers: [{name: a}]}}
paths: {api h#rule-1: authentication on login}
caveats: [is not known without its GatewayClass]
findings: [warning GatewayClassNotFound Gateway n/g]
---
controller: istio
given:
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], jwt: {providers: [{name: a}]}}
paths: {https h#rule-1: none}
findings: [warning NotEnforced SecurityPolicy n/login]
---
# It names no target, so only the catalogue can tell that it is on the path.
controller: istio
given:
  TrafficExtension n/script: {lua: {inlineCode: x}}
paths: {https h#rule-1: authentication unknown script; authorization unknown script; rateLimit unknown script}
