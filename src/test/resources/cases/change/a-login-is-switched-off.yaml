base:
  GatewayClass c: {controllerName: example.com/our-mesh}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  AuthPolicy n/login: &login {targetRef: {kind: HTTPRoute, name: web}, rules: {authentication: {id: {jwt: {}}}}}
changes:
  a policy is deleted under a controller that is not known:
    to: {AuthPolicy n/login: null}
    findings: [error ProtectionUnknown web]
  it is renamed there:
    to: {AuthPolicy n/login: null, AuthPolicy n/sso: *login}
---
base:
  GatewayClass c: {controllerName: openshift.io/gateway-controller/v1}
  Kuadrant ops/kuadrant: {}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  AuthPolicy n/login: {targetRef: &web {kind: HTTPRoute, name: web}, rules: &rules {authentication: {id: {jwt: {}}}}}
changes:
  a policy is deleted on OpenShift:
    to: {AuthPolicy n/login: null}
    findings: [error AuthPolicyLost web]
  its condition never holds:
    to: {AuthPolicy n/login: {targetRef: *web, when: [{predicate: "false"}], rules: *rules}}
    findings: [error ProtectionUnknown web]
  it has an empty list of conditions:
    to: {AuthPolicy n/login: {targetRef: *web, when: [], rules: *rules}}
  the Kuadrant object is deleted:
    to: {Kuadrant ops/kuadrant: null}
    findings: [error AuthPolicyLost web]
  it is renamed:
    to: {Kuadrant ops/kuadrant: null, Kuadrant ops/main: {}}
