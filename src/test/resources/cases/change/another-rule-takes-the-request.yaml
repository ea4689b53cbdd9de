base:
  HTTPRoute n/admin: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /admin}}], backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/site: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
  SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: admin}], jwt: {providers: [{name: id}]}}
changes:
  a new route takes a part of it:
    to:
      HTTPRoute n/debug: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /admin/debug}}], backendRefs: [{name: green, port: 80}]}]}
    findings: ["error AuthPolicyLost debug: GET http://a.com/admin/debug has no authentication any more, on rule-1 via n/g#web: SecurityPolicy n/login gave it while HTTPRoute n/admin#rule-1 took the request"]
  a new route takes it by a header and a method:
    to:
      HTTPRoute n/beta: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /admin}, method: PUT, headers: [{name: beta, type: RegularExpression, value: "v[0-9]"}]}], backendRefs: [{name: blue, port: 80}]}]}
    findings: ["error AuthPolicyLost beta: PUT http://a.com/admin with beta: v1 has no"]
  a regular expression takes a part of it:
    to:
      HTTPRoute n/php: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {type: RegularExpression, value: ".*[.]php"}}], backendRefs: [{name: blue, port: 80}]}]}
    findings: ["error AuthPolicyLost php: GET http://a.com/admin/.php has no"]
  an intricate expression leads to the guarded backend:
    to:
      HTTPRoute n/odd: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {type: RegularExpression, value: "/x/.*a.{40}"}}], backendRefs: [{name: blue, port: 80}]}]}
    findings: [error BackendExposed odd]
  an expression is too intricate to compare with the guarded rule:
    to:
      HTTPRoute n/odd: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {type: RegularExpression, value: "/.*\\bq\\B/"}}], backendRefs: [{name: green, port: 80}]}]}
    findings: ["error ProtectionUnknown odd: the requests of rule-1 via n/g#web could not all be compared"]
  a new route takes a path beside it:
    to:
      HTTPRoute n/docs: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /administration}}], backendRefs: [{name: green, port: 80}]}]}
  a new route takes a path beside it to the guarded backend:
    to:
      HTTPRoute n/docs: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /administration}}], backendRefs: [{name: blue, port: 80}]}]}
    findings: ["error BackendExposed docs: GET http://a.com/administration reaches Service n/blue:80 without authentication"]
  the route is renamed without its policy:
    to:
      HTTPRoute n/admin: null
      HTTPRoute n/admin-v2: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /admin}}], backendRefs: [{name: blue, port: 80}]}]}
    findings: [error AuthPolicyLost admin-v2]
  the route is removed, and its requests fall to another backend:
    to: {HTTPRoute n/admin: null, SecurityPolicy.gateway.envoyproxy.io n/login: null}
    listed: ["GET http://a.com/admin: Service n/blue:80 -> Service n/green:80"]
  the route is removed, and its requests fall to the same backend:
    to:
      HTTPRoute n/admin: null
      HTTPRoute n/site: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
    findings: [error AuthPolicyLost site]
  the route is edited all over as its policy goes:
    to:
      HTTPRoute n/admin: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /admin/v2}}], backendRefs: [{name: green, port: 80}]}]}
      SecurityPolicy.gateway.envoyproxy.io n/login: null
    findings: [error AuthPolicyLost admin]
---
base:
  HTTPRoute n/all: {parentRefs: [{name: g}], hostnames: ["*.a.com"], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  RateLimitPolicy n/slow: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: all}, limits: {all: {rates: [{limit: 1, window: 1s}]}}}
changes:
  a narrower hostname takes it:
    to:
      HTTPRoute n/one: {parentRefs: [{name: g}], hostnames: [x.a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
    findings: ["error RateLimitPolicyLost one: GET http://x.a.com/ has no rate limit any more"]
  a wider hostname does not:
    to:
      HTTPRoute n/rest: {parentRefs: [{name: g}], hostnames: [], rules: [{backendRefs: [{name: blue, port: 80}]}]}
