controller: envoy
given:
  BackendTrafficPolicy n/shadow: {targetRefs: [{kind: HTTPRoute, name: h}], rateLimit: {global: {rules: [{shadowMode: true}]}}}
  BackendTrafficPolicy n/local: {targetRefs: [{kind: HTTPRoute, name: other}], rateLimit: {local: {rules: [{shadowMode: true}]}}}
paths: {https h#rule-1: none, https other#rule-1: rateLimit on local}
---
controller: envoy
given:
  BackendTrafficPolicy n/some:
    targetRefs: [{kind: HTTPRoute, name: h}]
    rateLimit: {global: {rules: [{clientSelectors: [{headers: [{name: x}]}]}]}}
  BackendTrafficPolicy n/wrong-type:
    targetRefs: [{kind: HTTPRoute, name: other}]
    rateLimit: {type: Local, global: {rules: [{limit: {requests: 1}}]}}
paths: {https h#rule-1: rateLimit conditional some, https other#rule-1: none}
---
# A strategic merge keeps the rules of both, and a JSON merge replaces the list.
controller: envoy
given:
  BackendTrafficPolicy n/all: {targetRefs: [{kind: Gateway, name: g}], rateLimit: {global: {rules: [{limit: {requests: 9}}]}}}
  BackendTrafficPolicy n/strategic:
    targetRefs: [{kind: HTTPRoute, name: h}]
    mergeType: StrategicMerge
    rateLimit: {global: {rules: [{clientSelectors: [{headers: [{name: x}]}]}]}}
  BackendTrafficPolicy n/json:
    targetRefs: [{kind: HTTPRoute, name: other}]
    mergeType: JSONMerge
    rateLimit: {global: {rules: [{clientSelectors: [{headers: [{name: x}]}]}]}}
paths: {https h#rule-1: rateLimit on all strategic, https other#rule-1: rateLimit conditional all json}
---
controller: envoy
given:
  BackendTrafficPolicy n/all: {targetRefs: [{kind: Gateway, name: g}], rateLimit: {local: {rules: [{limit: {requests: 9}}]}}}
  BackendTrafficPolicy n/retry: {targetRefs: [{kind: HTTPRoute, name: h}], retry: {numRetries: 2}}
paths: {https h#rule-1: none, https other#rule-1: rateLimit on all}
