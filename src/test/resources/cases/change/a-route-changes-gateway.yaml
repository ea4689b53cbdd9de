base:
  Gateway n/public: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}]}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
changes:
  it is also put on the public one:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}, {name: public}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
    findings:
      - "warning NewlyExposed web: GET http://a.com/ reaches Service n/blue:80 without authentication, on rule-1 via n/public#web; only Gateway n/g served that backend before, so add authentication unless it is meant to be open here. See `serai request GET http://a.com/ --gateway n/public`"
  it is put there behind a login:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}, {name: public}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
      SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}], jwt: {providers: [{name: id}]}}
  a backend that no Gateway served is put there:
    to:
      HTTPRoute n/new: {parentRefs: [{name: public}], hostnames: [a.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
  its Gateway is renamed:
    to:
      Gateway n/g: null
      Gateway n/inner: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}]}
      HTTPRoute n/web: {parentRefs: [{name: inner}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
---
base:
  Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}, {name: secure, port: 443, protocol: HTTPS}]}
  HTTPRoute n/web: {parentRefs: [{name: g, sectionName: secure}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g, sectionName: secure}], jwt: {providers: [{name: id}]}}
changes:
  the Gateway and the route are renamed, and the policy is not:
    to:
      Gateway n/g: null
      Gateway n/front: {gatewayClassName: c, listeners: [{name: secure, port: 443, protocol: HTTPS}]}
      HTTPRoute n/web: null
      HTTPRoute n/site: {parentRefs: [{name: front}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
    findings: ["error AuthPolicyLost site: GET https://a.com/ has no authentication any more"]
  the route drops its sectionName, and so has a way around the login:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
    findings: ["error AuthPolicyLost web: GET http://a.com/ is new on rule-1 via n/g#web, and has no authentication: SecurityPolicy n/login gave it on Listener n/g#secure"]
---
base:
  HTTPRoute n/web: {parentRefs: [{name: elsewhere, sectionName: https}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy.gateway.envoyproxy.io n/login: {targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: web}], jwt: {providers: [{name: id}]}}
changes:
  the Gateway is in other files, and the route's policy is deleted:
    to: {SecurityPolicy.gateway.envoyproxy.io n/login: null}
    findings: [error AuthPolicyLost web]
  the route moves to another listener there, with its policy:
    to:
      HTTPRoute n/web: {parentRefs: [{name: elsewhere, sectionName: tls}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  the Gateway joins these files:
    to: {Gateway n/elsewhere: {gatewayClassName: c, listeners: [{name: https, port: 8443, protocol: HTTPS}]}}
