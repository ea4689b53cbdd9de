base:
  GatewayClass c: {controllerName: istio.io/gateway-controller}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: ["*.a.com"], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  RequestAuthentication.security.istio.io n/jwt: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], jwtRules: [{issuer: id}]}
  AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], rules: [{from: [{source: {requestPrincipals: ["*"]}}]}, {to: [{operation: {paths: [/health]}}]}]}
changes:
  an exception gains a star:
    to:
      AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], rules: [{from: [{source: {requestPrincipals: ["*"]}}]}, {to: [{operation: {paths: ["/health*"]}}]}]}
    findings: ["error AuthPolicyLost web: GET http://any.a.com/healthx has no authentication"]
  one method on one host is let through:
    to:
      AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], rules: [{from: [{source: {requestPrincipals: ["*"]}}]}, {to: [{operation: {hosts: [docs.a.com], methods: [DELETE]}}]}]}
    findings: ["error AuthPolicyLost web: DELETE http://docs.a.com/ has no authentication"]
  the exception is for a host that nothing serves:
    to:
      AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], rules: [{from: [{source: {requestPrincipals: ["*"]}}]}, {to: [{operation: {hosts: [b.com]}}]}]}
  everyone is refused:
    to:
      AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}]}
    listed: ["GET http://any.a.com/: Service n/blue:80 -> 403"]
    findings: ["error TrafficLost web: GET http://any.a.com/ now gets 403"]
  the Gateway moves to another vendor's login:
    to:
      GatewayClass c: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
      RequestAuthentication.security.istio.io n/jwt: null
      AuthorizationPolicy.security.istio.io n/login: null
      SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], jwt: {providers: [{name: id}]}}
---
base:
  GatewayClass c: {controllerName: istio.io/gateway-controller}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  RequestAuthentication.security.istio.io n/jwt: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], jwtRules: [{issuer: id}]}
  AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], action: DENY, rules: [{from: [{source: {notRequestPrincipals: ["*"]}}]}]}
changes:
  a DENY is narrowed to the host, and misses it with its port:
    to:
      AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], action: DENY, rules: [{from: [{source: {notRequestPrincipals: ["*"]}}], to: [{operation: {hosts: [a.com]}}]}]}
    findings: ["error AuthPolicyLost web: GET http://a.com/ with host: a.com:80 has no authentication"]
  it names that port, and misses any other:
    to:
      AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], action: DENY, rules: [{from: [{source: {notRequestPrincipals: ["*"]}}], to: [{operation: {hosts: [a.com, "a.com:80"]}}]}]}
    findings: ["error AuthPolicyLost web: GET http://a.com/ with host: a.com:1 has no authentication"]
  it takes every port:
    to:
      AuthorizationPolicy.security.istio.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], action: DENY, rules: [{from: [{source: {notRequestPrincipals: ["*"]}}], to: [{operation: {hosts: [a.com, "a.com:*"]}}]}]}
