base:
  Namespace other: {}
  Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}, {name: secure, port: 443, protocol: HTTPS}]}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}, {name: red, namespace: other, port: 80}]}]}
  Service other/red: {ports: [{port: 80}]}
  ReferenceGrant other/in: {from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: n}], to: [{group: "", kind: Service}]}
changes:
  the Gateway is deleted:
    to: {Gateway n/g: null}
    findings: ["error TrafficLost web: GET http://a.com/ reached 50% Service n/blue:80 and 50% Service other/red:80, and now finds no listener: Gateway n/g is deleted"]
  the route goes with it:
    to: {Gateway n/g: null, HTTPRoute n/web: null}
  the HTTPS listener is removed:
    to: {Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}]}}
    findings: ["error TrafficLost web: GET https://a.com/ reached"]
  the plain listener is removed, which the route did not name:
    to: {Gateway n/g: {gatewayClassName: c, listeners: [{name: secure, port: 443, protocol: HTTPS}]}}
  a listener is renamed:
    to: {Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}, {name: tls, port: 443, protocol: HTTPS}]}}
    listed: []
  a narrower listener that does not admit the route takes its host:
    to:
      Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}, {name: secure, port: 443, protocol: HTTPS}, {name: a, port: 443, protocol: HTTPS, hostname: a.com, allowedRoutes: {kinds: [{kind: GRPCRoute}]}}]}
    findings: ["error TrafficLost web: GET https://a.com/ reached 50% Service n/blue:80 and 50% Service other/red:80, and now gets 404: Listener n/g#a now owns the host"]
  a new listener conflicts with one:
    to:
      Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}, {name: secure, port: 443, protocol: HTTPS}, {name: raw, port: 443, protocol: TCP}]}
    findings: [error TrafficLost web]
  a Service is deleted:
    to: {Service n/blue: null}
    findings: ["error TrafficLost web: GET http://a.com/ now gets 500 some of the time, on rule-1 via n/g#web: Service n/blue:80 is refused, as it was not found"]
  a Service changes its port:
    to: {Service n/blue: {ports: [{port: 8080}]}}
    findings: [error TrafficLost web]
  the grant is deleted:
    to: {ReferenceGrant other/in: null}
    findings: [error TrafficLost web]
  the route names a Service that may be in other files:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: bleu, port: 80}]}]}
  the route names a Service that the cluster lacks:
    live: true
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: bleu, port: 80}]}]}
    findings: [error TrafficLost web]
  the route narrows its match:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /app}}], backendRefs: [{name: blue, port: 80}]}]}
  the route changes its hostname:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [b.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
