base:
  Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]}
  HTTPRoute n/web: {parentRefs: &g [{name: g, namespace: n}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  Service m/red: {ports: [{port: 80}]}
changes:
  a tenant takes a path of another's host:
    to: {HTTPRoute m/pay: {parentRefs: *g, hostnames: [a.com], rules: &pay [{matches: [{path: {value: /pay}}], backendRefs: [{name: red, port: 80}]}]}}
    findings: [error HostTakenOver pay]
  it takes a host that nobody had:
    to: {HTTPRoute m/pay: {parentRefs: *g, hostnames: [b.com], rules: *pay}}
  its wildcard loses to the exact host:
    to: {HTTPRoute m/pay: {parentRefs: *g, hostnames: ["*.com"], rules: *pay}}
  the owner splits its own route:
    to: {HTTPRoute n/pay: {parentRefs: *g, hostnames: [a.com], rules: [{matches: [{path: {value: /pay}}], backendRefs: [{name: green, port: 80}]}]}}
  the app moves to the other namespace whole:
    to: {HTTPRoute n/web: null, HTTPRoute m/web: {parentRefs: *g, hostnames: [a.com], rules: [{backendRefs: [{name: red, port: 80}]}]}}
