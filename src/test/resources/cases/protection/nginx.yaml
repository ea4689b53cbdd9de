controller: nginx
given:
  RateLimitPolicy.gateway.nginx.org n/limit: {targetRefs: [{kind: HTTPRoute, name: h}], rateLimit: {local: {rules: [{rate: 1r/s}]}}}
  RateLimitPolicy.gateway.nginx.org n/trial: {targetRefs: [{kind: HTTPRoute, name: other}], rateLimit: {dryRun: true, local: {rules: [{rate: 1r/s}]}}}
  ClientSettingsPolicy.gateway.nginx.org n/body: {targetRef: {kind: Gateway, name: g}, body: {maxSize: 1m}}
paths: {https h#rule-1: rateLimit on limit, https other#rule-1: none}
---
# How a route's policy meets its Gateway's is not confirmed.
controller: nginx
given:
  RateLimitPolicy.gateway.nginx.org n/limit: {targetRefs: [{kind: Gateway, name: g}], rateLimit: {local: {rules: [{rate: 1r/s}]}}}
  RateLimitPolicy.gateway.nginx.org n/trial: {targetRefs: [{kind: HTTPRoute, name: h}], rateLimit: {dryRun: true, local: {rules: [{rate: 1r/s}]}}}
paths: {https h#rule-1: rateLimit unknown limit, https other#rule-1: rateLimit on limit}
---
controller: nginx
given:
  RateLimitPolicy.gateway.nginx.org n/old: {day: 1, targetRefs: [{kind: Gateway, name: g}], rateLimit: {rejectCode: 429}}
  RateLimitPolicy.gateway.nginx.org n/new: {day: 2, targetRefs: [{kind: Gateway, name: g}], rateLimit: {rejectCode: 503, local: {rules: [{rate: 1r/s}]}}}
paths: {https h#rule-1: none}
findings: [error Conflicted RateLimitPolicy n/new]
---
controller: nginx
given:
  HTTPRoute n/other: {parentRefs: [{name: g}], rules: [{matches: [{path: {value: /second}, method: POST}]}]}
  RateLimitPolicy.gateway.nginx.org n/limit: {targetRefs: [{kind: HTTPRoute, name: h}], rateLimit: {local: {rules: [{rate: 1r/s}]}}}
paths: {https h#rule-1: none}
findings: [warning NotEnforced RateLimitPolicy n/limit]
---
controller: nginx
given:
  HTTPRoute n/h:
    parentRefs: [{name: g}]
    rules:
      - {filters: [{type: ExtensionRef, extensionRef: {group: gateway.nginx.org, kind: AuthenticationFilter, name: basic}}]}
      - matches: [{path: {value: /second}}]
        filters: [{type: ExtensionRef, extensionRef: {group: gateway.nginx.org, kind: AuthenticationFilter, name: gone}}]
  AuthenticationFilter.gateway.nginx.org n/basic: {type: Basic}
paths: {https h#rule-1: authentication on basic, https h#rule-2: authentication unknown gone; refused 500}
findings: [warning FilterNotFound HTTPRoute n/h]
