controller: istio
given:
  AuthorizationPolicy n/target: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], action: DENY, rules: &ips [{from: [{source: {ipBlocks: [1.1.1.1]}}]}]}
  AuthorizationPolicy n/selector: {selector: {matchLabels: {gateway.networking.k8s.io/gateway-name: g}}, action: DENY, rules: *ips}
  AuthorizationPolicy istio-system/mesh: {action: DENY, rules: *ips}
  AuthorizationPolicy n/other-pods: {selector: {matchLabels: {app: cart}}, action: DENY, rules: *ips}
  AuthorizationPolicy far/other-namespace: {action: DENY, rules: *ips}
  AuthorizationPolicy n/waypoint: {targetRefs: [{kind: Service, name: s}], action: DENY, rules: *ips}
paths: {https h#rule-1: authorization on mesh selector target}
---
controller: istio
given:
  AuthorizationPolicy n/no-group: {targetRefs: [{kind: Gateway, name: g}]}
paths: {https h#rule-1: none}
findings: [warning NotEnforced AuthorizationPolicy n/no-group]
---
# The pods are deployed by hand, so their labels are not known.
controller: istio
given:
  Gateway n/g: {gatewayClassName: c, addresses: [{type: Hostname, value: ingress.n.svc}], listeners: [{name: api, port: 80, protocol: HTTP}]}
  AuthorizationPolicy n/maybe: {selector: {matchLabels: {istio: ingressgateway}}}
paths: {api h#rule-1: authentication unknown maybe; authorization unknown maybe}
---
controller: envoy
given:
  AuthorizationPolicy n/for-the-mesh: {}
paths: {https h#rule-1: none}
