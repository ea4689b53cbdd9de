controller: envoy
given:
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], jwt: {providers: [{name: a}]}}
  SecurityPolicy n/csrf: {targetRefs: [{kind: Gateway, name: g, sectionName: api}], csrf: {}}
  SecurityPolicy n/cors: {targetRefs: [{kind: HTTPRoute, name: h}], mergeType: StrategicMerge, cors: {allowOrigins: ["*"]}}
paths: {https h#rule-1: authentication on login, api h#rule-1: none}
---
# A rule's policy skips its route's.
controller: envoy
given:
  HTTPRoute n/h:
    parentRefs: [{name: g}]
    rules: [{name: open}, {matches: [{path: {value: /second}}]}]
  SecurityPolicy n/csrf: {targetRefs: [{kind: Gateway, name: g}], csrf: {}}
  SecurityPolicy n/login: {targetRefs: [{kind: HTTPRoute, name: h}], jwt: {providers: [{name: a}]}}
  SecurityPolicy n/cors: {targetRefs: [{kind: HTTPRoute, name: h, sectionName: open}], mergeType: JSONMerge, cors: {}}
paths: {https h#open: none, https h#rule-2: authentication on login}
---
controller: envoy
given:
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], jwt: {providers: [{name: a}]}}
  SecurityPolicy n/lax: {targetRefs: [{kind: HTTPRoute, name: h}], mergeType: JSONMerge, jwt: {optional: true}}
paths: {https h#rule-1: none, https other#rule-1: authentication on login}
---
# Without a defaultAction of its own, the child denies.
controller: envoy
given:
  SecurityPolicy n/all: {targetRefs: [{kind: Gateway, name: g}], authorization: {defaultAction: Allow}}
  SecurityPolicy n/office:
    targetRefs: [{kind: HTTPRoute, name: h}]
    mergeType: StrategicMerge
    authorization: {rules: [{action: Allow, principal: {clientCIDRs: [10.0.0.0/8]}}]}
paths: {https h#rule-1: authorization on all office, https other#rule-1: none}
