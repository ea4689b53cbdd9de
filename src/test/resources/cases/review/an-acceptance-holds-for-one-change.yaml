base:
  HTTPRoute n/web: {parentRefs: &g [{name: g}], rules: &rules [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], basicAuth: {users: {name: staff}}}
changes:
  the change that loses the login accepts that:
    to: {SecurityPolicy n/login: null, HTTPRoute n/web: {metadata: {annotations: {serai.dev/accept: AuthPolicyLost=launch}}, parentRefs: *g, rules: *rules}}
    findings: [accepted AuthPolicyLost web]
  it accepts something else:
    to: {SecurityPolicy n/login: null, HTTPRoute n/web: {metadata: {annotations: {serai.dev/accept: TrafficLost}}, parentRefs: *g, rules: *rules}}
    findings: [error AuthPolicyLost web]
---
base:
  HTTPRoute n/web: &web {metadata: {annotations: {serai.dev/accept: AuthPolicyLost=launch}}, parentRefs: &g [{name: g}], rules: &rules [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy n/login: {targetRefs: [{kind: Gateway, name: g}], basicAuth: {users: {name: staff}}}
changes:
  an old acceptance covers no new loss:
    to: {SecurityPolicy n/login: null}
    findings: [error AuthPolicyLost web]
  nor does it once its route is renamed:
    to: {SecurityPolicy n/login: null, HTTPRoute n/web: null, HTTPRoute n/site: *web}
    findings: [error AuthPolicyLost site]
  a new note does:
    to: {SecurityPolicy n/login: null, HTTPRoute n/web: {metadata: {annotations: {serai.dev/accept: AuthPolicyLost=again}}, parentRefs: *g, rules: *rules}}
    findings: [accepted AuthPolicyLost web]
