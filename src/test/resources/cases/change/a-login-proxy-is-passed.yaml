base:
  HTTPRoute n/web: {parentRefs: &g [{name: g}], hostnames: [a.com], rules: &viaGate [{backendRefs: [{name: gate, port: 80}]}]}
  Service n/gate: {selector: &gate {app: gate}, ports: &ports [{port: 80, targetPort: 4180}]}
  Deployment n/gate: {template: {metadata: &pod {labels: *gate}, spec: {containers: [{image: &image "quay.io/oauth2-proxy/oauth2-proxy:v7@sha256:0", args: [--upstream, "http://blue:80/"]}]}}}
changes:
  the route goes straight to the app:
    to: {HTTPRoute n/web: {parentRefs: *g, hostnames: [a.com], rules: &direct [{backendRefs: [{name: blue, port: 80}]}]}}
    findings: [error AuthPolicyLost web]
  it is renamed too, and the proxy is deleted:
    to: {HTTPRoute n/web: null, Service n/gate: null, Deployment n/gate: null, HTTPRoute n/site: {parentRefs: *g, hostnames: [b.com], rules: *direct}}
    findings: [error BackendExposed site]
  a policy takes over:
    to:
      HTTPRoute n/web: {parentRefs: *g, hostnames: [a.com], rules: *direct}
      SecurityPolicy n/login: {targetRefs: [{kind: HTTPRoute, name: web}], oidc: {}}
  an outpost that is in no file takes over:
    to: {HTTPRoute n/web: {parentRefs: *g, hostnames: [a.com], rules: [{backendRefs: [{name: ak-outpost-web, port: 9000}]}]}}
  a second host goes through the proxy:
    to: {HTTPRoute n/site: {parentRefs: *g, hostnames: [b.com], rules: *viaGate}}
  the app gets a load balancer:
    to: {Service n/blue: {type: LoadBalancer, ports: [{port: 80}]}}
    findings: [error BackendExposed blue]
  the proxy gets one:
    to: {Service n/gate: {type: LoadBalancer, selector: *gate, ports: *ports}}
  the Service picks a sidecar's neighbour:
    to: {Service n/gate: {selector: *gate, ports: [{port: 80, targetPort: 8080}]}}
    findings: [error AuthPolicyLost web]
  the image is bumped, and the port moves:
    to:
      Service n/gate: {selector: *gate, ports: [{port: 80, targetPort: 4181}]}
      Deployment n/gate: {template: {metadata: *pod, spec: {containers: [{image: "localhost:5000/oauth2-proxy:v8", args: ["--http-address=:4181"]}]}}}
  another program runs in its place:
    to: {Deployment n/gate: {template: {metadata: *pod, spec: {containers: [{image: "oauth2-proxy/nginx"}]}}}}
    findings: [error AuthPolicyLost web]
  a flag opens a path:
    to: {Deployment n/gate: {template: {metadata: *pod, spec: {containers: [{image: *image, args: ["--skip-auth-route=post=^/hook$"]}]}}}}
    findings: ["error AuthPolicyLost web: POST http://a.com/hook has no authentication"]
  a variable opens all but one:
    to: {Deployment n/gate: {template: {metadata: *pod, spec: {containers: [{image: *image, env: [{name: OAUTH2_PROXY_SKIP_AUTH_ROUTES, value: "!=^/admin"}]}]}}}}
    findings: ["error AuthPolicyLost web: GET http://a.com/ has no authentication"]
  a Secret says which are open:
    to: {Deployment n/gate: {template: {metadata: *pod, spec: {containers: [{image: *image, env: [{name: OAUTH2_PROXY_SKIP_AUTH_REGEX, valueFrom: {}}]}]}}}}
    findings: [error ProtectionUnknown web]
  some addresses need no login:
    to: {Deployment n/gate: {template: {metadata: *pod, spec: {containers: [{image: *image, args: [--trusted-ip=10.0.0.0/8, --skip-auth-preflight=false]}]}}}}
    findings: [error ProtectionWeakened web]
---
base:
  HTTPRoute n/web: {parentRefs: &g [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: web-oauth2-proxy, port: 80}]}]}
changes:
  a proxy that only its name gives away is passed:
    to: {HTTPRoute n/web: {parentRefs: *g, hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}}
    findings: [error ProtectionUnknown web]
  its route gains a host:
    to: {HTTPRoute n/web: {parentRefs: *g, hostnames: [a.com, b.com], rules: [{backendRefs: [{name: web-oauth2-proxy, port: 80}]}]}}
---
base:
  HTTPRoute n/web: {parentRefs: &g [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy n/login: {targetRefs: [{kind: HTTPRoute, name: web}], extAuth: {http: {backendRefs: [{name: green, port: 80}]}}}
changes:
  an open route takes the callback to the login service:
    to: {HTTPRoute n/back: {parentRefs: *g, hostnames: [a.com], rules: [{matches: &back [{path: {value: /oauth2}}], backendRefs: [{name: green, port: 80}]}]}}
  it takes it to the app:
    to: {HTTPRoute n/back: {parentRefs: *g, hostnames: [a.com], rules: [{matches: *back, backendRefs: [{name: blue, port: 80}]}]}}
    findings: [error AuthPolicyLost back]
