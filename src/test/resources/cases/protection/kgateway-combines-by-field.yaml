controller: kgateway.dev/kgateway
given:
  TrafficPolicy n/gateway: {targetRefs: [{kind: Gateway, name: g}], basicAuth: {users: [a]}, rateLimit: {local: {tokenBucket: {maxTokens: 1}}}}
  TrafficPolicy n/route: {targetRefs: [{kind: HTTPRoute, name: h}], cors: {}, rateLimit: {local: {}}, rbac: {policy: {}}}
paths:
  https h#rule-1: authentication on gateway; authorization on route
  https other#rule-1: authentication on gateway; rateLimit on gateway
---
controller: kgateway.dev/kgateway
given:
  TrafficPolicy n/gateway: {targetRefs: [{kind: Gateway, name: g}], extAuth: {extensionRef: {name: a}}}
  TrafficPolicy n/route: {targetRefs: [{kind: HTTPRoute, name: h}], extAuth: {disable: {}}}
paths: {https h#rule-1: none, https other#rule-1: authentication on gateway; authorization unknown gateway}
---
controller: kgateway.dev/kgateway
given:
  Gateway n/g:
    metadata: {annotations: {kgateway.dev/inherited-policy-priority: ShallowMergePreferParent}}
    gatewayClassName: c
    listeners: [{name: api, port: 80, protocol: HTTP}]
  TrafficPolicy n/gateway: {targetRefs: [{kind: Gateway, name: g}], basicAuth: {users: [a]}}
  TrafficPolicy n/route: {targetRefs: [{kind: HTTPRoute, name: h}], basicAuth: {disable: {}}}
paths: {api h#rule-1: authentication unknown gateway route, api other#rule-1: authentication on gateway}
