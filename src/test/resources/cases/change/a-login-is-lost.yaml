base:
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], jwt: {providers: [{name: id}]}}
changes:
  nothing changes:
    listed: []
  the policy is deleted:
    to: {SecurityPolicy.gateway.envoyproxy.io n/login: null}
    findings:
      - "error AuthPolicyLost web: GET http://a.com/ has no authentication any more, on rule-1 via n/g#web: SecurityPolicy n/login gave it, and is deleted; restore it, or aim a policy at the route or its Gateway. See `serai request GET http://a.com/`"
  a policy with only CORS replaces it:
    to:
      SecurityPolicy.gateway.envoyproxy.io n/cors: {targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: web}], cors: {allowOrigins: ["*"]}}
    findings: ["error AuthPolicyLost web: GET http://a.com/ has no authentication any more, on rule-1 via n/g#web: SecurityPolicy n/login gave it, and now loses because"]
  that policy merges:
    to:
      SecurityPolicy.gateway.envoyproxy.io n/cors: {targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: web}], mergeType: StrategicMerge, cors: {allowOrigins: ["*"]}}
  the token becomes optional:
    to:
      SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], jwt: {optional: true, providers: [{name: id}]}}
    findings: [error AuthPolicyLost web]
  the class gets a controller that does not enforce it:
    to: {GatewayClass c: {controllerName: traefik.io/gateway-controller}}
    findings: [error AuthPolicyLost web]
  another vendor takes over:
    to:
      SecurityPolicy.gateway.envoyproxy.io n/login: null
      AuthPolicy n/login: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: g}, rules: {authentication: {id: {jwt: {issuerUrl: "https://id"}}}}}
  it gains a condition:
    to:
      SecurityPolicy.gateway.envoyproxy.io n/login: null
      AuthPolicy n/login: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: g}, when: [{predicate: "request.method != 'GET'"}], rules: {authentication: {id: {jwt: {issuerUrl: "https://id"}}}}}
    findings: ["error ProtectionUnknown web: GET http://a.com/ had authentication from SecurityPolicy n/login, which is now conditional because of AuthPolicy n/login"]
  a kind that is not understood takes over:
    to:
      SecurityPolicy.gateway.envoyproxy.io n/login: null
      GatePolicy.example.com n/gate: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: g}}
    findings: [error ProtectionUnknown web]
  a new route is open from its first day:
    to:
      HTTPRoute n/blog: {parentRefs: [{name: g}], hostnames: [b.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
      SecurityPolicy.gateway.envoyproxy.io n/cors: {targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: blog}], cors: {allowOrigins: ["*"]}}
    listed: ["GET http://b.com/: 404 -> Service n/green:80"]
---
base:
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], jwt: {providers: [{name: id}]}, authorization: {defaultAction: Deny, rules: [{action: Allow, principal: {clientCIDRs: [10.0.0.0/8]}}]}}
changes:
  the login stays and the authorization goes:
    to:
      SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], jwt: {providers: [{name: id}]}}
    findings: ["error AuthPolicyLost web: GET http://a.com/ has no authorization any more"]
  both go, which is one finding:
    to: {SecurityPolicy.gateway.envoyproxy.io n/login: null}
    findings: ["error AuthPolicyLost web: GET http://a.com/ has no authentication any more"]
---
base:
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  GatePolicy.example.com n/gate: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: web}}
changes:
  a policy that is not understood is deleted:
    to: {GatePolicy.example.com n/gate: null}
    findings: ["error ProtectionUnknown web: GET http://a.com/ may have been guarded by GatePolicy n/gate"]
  it stays while the backend changes:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
    listed: ["GET http://a.com/: Service n/blue:80 -> Service n/green:80"]
