controller: envoy
given:
  SecurityPolicy n/optional: {targetRefs: [{kind: HTTPRoute, name: h}], jwt: {optional: true, providers: [{name: a}]}}
  SecurityPolicy n/strict: {targetRefs: [{kind: HTTPRoute, name: other}], jwt: {optional: false, providers: [{name: a}]}}
paths: {https h#rule-1: none, https other#rule-1: authentication on strict}
---
controller: envoy
given:
  SecurityPolicy n/all: {targetRefs: [{kind: HTTPRoute, name: h}], authorization: {defaultAction: Allow, rules: [{action: Allow}]}}
  SecurityPolicy n/most: {targetRefs: [{kind: HTTPRoute, name: other}], authorization: {defaultAction: Allow, rules: [{action: Deny}]}}
paths: {https h#rule-1: none, https other#rule-1: authorization on most}
---
controller: envoy
given:
  SecurityPolicy n/ext: {targetRefs: [{kind: Gateway, name: g}], extAuth: {failOpen: true, http: {}}}
paths: {https h#rule-1: authentication on ext; authorization unknown ext}
caveats: [admits everyone while its extAuth service is down]
---
# The vendor ignores this route's policy, and goes on to the Gateway's.
controller: envoy
given:
  SecurityPolicy n/ips: {targetRefs: [{kind: Gateway, name: g}], authorization: {defaultAction: Deny}}
  SecurityPolicy n/oidc: {targetRefs: [{kind: HTTPRoute, name: h}], oidc: {passThroughAuthHeader: true}}
paths: {https h#rule-1: authorization on ips}
findings: [warning NotEnforced SecurityPolicy n/oidc]
---
controller: envoy
given:
  SecurityPolicy n/p: {targetRefs: [{kind: HTTPRoute, name: h, sectionName: rule-1}], jwt: {providers: [{name: a}]}}
paths: {https h#rule-1: none}
findings: [warning TargetNotFound SecurityPolicy n/p]
