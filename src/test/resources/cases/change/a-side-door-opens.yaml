base:
  HTTPRoute n/desk: {parentRefs: &g [{name: g}], hostnames: [a.com], rules: [{backendRefs: &desk [{name: desk, port: 80}]}]}
  HTTPRoute n/shop: {parentRefs: *g, hostnames: [b.com], rules: [&shop {backendRefs: &blue [{name: blue, port: 80}]}]}
  Service n/desk: {selector: &pods {app: desk}, ports: &ports [{name: a, port: 80}, {name: b, port: 81}]}
  SecurityPolicy n/login: {targetRefs: [{kind: HTTPRoute, name: desk}], basicAuth: &staff {users: {name: staff}}}
changes:
  an open rule leads to another of its ports:
    to: {HTTPRoute n/shop: {parentRefs: *g, hostnames: [b.com], rules: [*shop, {matches: [{path: {value: /x}}], backendRefs: [{name: desk, port: 81}]}]}}
    findings: ["error BackendExposed shop: GET http://b.com/x reaches Service n/desk:81 without authentication"]
  an open rule leads to a backend that nothing guarded:
    to: {HTTPRoute n/shop: {parentRefs: *g, hostnames: [b.com], rules: [*shop, {matches: [{path: {value: /x}}], backendRefs: [{name: green, port: 80}]}]}}
  an open host leads to it:
    to: {HTTPRoute n/side: &side {parentRefs: *g, hostnames: [c.com], rules: [{backendRefs: *desk}]}}
    findings: [error BackendExposed side]
  that host has a login of its own:
    to: {HTTPRoute n/side: *side, SecurityPolicy n/side: {targetRefs: [{kind: HTTPRoute, name: side}], basicAuth: *staff}}
  an open rule mirrors to it:
    to: {HTTPRoute n/shop: {parentRefs: *g, hostnames: [b.com], rules: [{backendRefs: *blue, filters: [{type: RequestMirror, requestMirror: {backendRef: {name: desk, port: 80}}}]}]}}
    findings: [error BackendExposed shop]
  it mirrors to another:
    to: {HTTPRoute n/shop: {parentRefs: *g, hostnames: [b.com], rules: [{backendRefs: *blue, filters: [{type: RequestMirror, requestMirror: {backendRef: {name: green, port: 80}}}]}]}}
  an open route leads to a second Service for its pods:
    to:
      Service n/alias: {selector: {app: desk, track: stable}, ports: *ports}
      HTTPRoute n/side: &alias {parentRefs: *g, hostnames: [c.com], rules: [{backendRefs: [{name: alias, port: 80}]}]}
    findings: [error BackendExposed side]
  or to an ExternalName for it:
    to: {Service n/alias: {type: ExternalName, externalName: desk.n.svc.cluster.local}, HTTPRoute n/side: *alias}
    findings: [error BackendExposed side]
  that Service is for other pods:
    to: {Service n/alias: {selector: {app: other}, ports: *ports}, HTTPRoute n/side: *alias}
  an open route's Service comes to select its pods:
    to: {Service n/blue: {selector: *pods, ports: *ports}}
    findings: [error BackendExposed shop]
  its Service gets a load balancer:
    to: {Service n/desk: {type: LoadBalancer, selector: *pods, ports: *ports}}
    findings: [error BackendExposed desk]
  a second Service opens a port on each node:
    to: {Service n/alias: {type: NodePort, selector: *pods, ports: *ports}}
    findings: [error BackendExposed alias]
  a second Service stays inside:
    to: {Service n/alias: {clusterIP: None, selector: *pods, ports: *ports}}
  an open backend gets a load balancer:
    to: {Service n/blue: {type: LoadBalancer, ports: *ports}}
---
base:
  HTTPRoute n/staff: {parentRefs: &g [{name: g}], hostnames: [a.com], rules: [{matches: [{path: {value: /staff}}], backendRefs: &blue [{name: blue, port: 80}]}]}
  HTTPRoute n/docs: {parentRefs: *g, hostnames: [a.com], rules: [{matches: &docs [{path: {value: /docs}}], backendRefs: *blue}]}
  SecurityPolicy n/login: {targetRefs: [{kind: HTTPRoute, name: staff}], basicAuth: {users: {name: staff}}}
changes:
  a rewrite strips the open prefix:
    to:
      HTTPRoute n/docs:
        {parentRefs: *g, hostnames: [a.com], rules: [{matches: *docs, backendRefs: *blue, filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /}}}]}]}
    findings: ["error BackendExposed docs: GET http://a.com/docs/staff reaches the path /staff of Service n/blue:80"]
  a rewrite leads beside the guarded path:
    to:
      HTTPRoute n/docs:
        {parentRefs: *g, hostnames: [a.com], rules: [{matches: *docs, backendRefs: *blue, filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /staffing}}}]}]}
