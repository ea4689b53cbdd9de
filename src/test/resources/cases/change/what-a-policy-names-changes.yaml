base:
  GatewayClass c: {controllerName: kgateway.dev/kgateway}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/api: {parentRefs: [{name: g}], hostnames: [b.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
  TrafficPolicy n/web: {targetRefs: [{kind: HTTPRoute, name: web}], extAuth: {extensionRef: {name: sso, namespace: id}}}
  TrafficPolicy n/api: {targetRefs: [{kind: HTTPRoute, name: api}], jwtAuth: {extensionRef: {name: keys}}}
  TrafficPolicy n/fair: {targetRefs: &g [{kind: Gateway, name: g, sectionName: web}], rateLimit: {local: {tokenBucket: &bucket {maxTokens: 9}}}}
  GatewayExtension id/sso: {extAuth: {grpcService: {}}}
  GatewayExtension n/keys: {jwt: {providers: []}}
changes:
  a token may be missing:
    to: {GatewayExtension n/keys: {jwt: {validationMode: AllowMissing}}}
    findings: [error AuthPolicyLost api]
  it may not:
    to: {GatewayExtension n/keys: {jwt: {validationMode: Strict}}}
  a placeholder decides that:
    to: {GatewayExtension n/keys: {jwt: {validationMode: "${MODE}"}}}
    findings: [error ProtectionUnknown api]
  the extension fails open:
    to: {GatewayExtension id/sso: {extAuth: {grpcService: {}, failOpen: true}}}
    findings: [error ProtectionWeakened web]
  the extension is deleted:
    to: {GatewayExtension n/keys: null}
    findings: [error TrafficLost api]
  no request is limited:
    to: {TrafficPolicy n/fair: {targetRefs: *g, rateLimit: {local: {tokenBucket: *bucket, percentEnforced: 0}}}}
    findings: [error RateLimitPolicyLost api, error RateLimitPolicyLost web]
  some are:
    to: {TrafficPolicy n/fair: {targetRefs: *g, rateLimit: {local: {tokenBucket: *bucket, percentEnabled: 99}}}}
    findings: [error ProtectionUnknown api, error ProtectionUnknown web]
  all are:
    to: {TrafficPolicy n/fair: {targetRefs: *g, rateLimit: {local: {tokenBucket: *bucket, percentEnabled: 100, percentEnforced: 100}}}}
---
base:
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/api: {parentRefs: [{name: g}], hostnames: [b.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
  SecurityPolicy n/web: {targetRefs: &web [{kind: HTTPRoute, name: web}], extAuth: {http: &sso {backendRefs: [{name: sso, namespace: id, port: 90}]}}}
  SecurityPolicy n/api: {targetRefs: [{kind: HTTPRoute, name: api}], extAuth: {failOpen: true, grpc: {backendRefs: [{name: sso, namespace: id, port: 90}]}}}
  Service id/sso: {ports: [{port: 90}]}
  ReferenceGrant id/policies: {from: [{group: gateway.envoyproxy.io, kind: SecurityPolicy, namespace: n}], to: [{group: "", kind: Service}]}
changes:
  the login service is deleted:
    to: {Service id/sso: null}
    findings: &broken [error TrafficLost web, error AuthPolicyLost api]
  it loses its port:
    to: {Service id/sso: {ports: [{port: 91}]}}
    findings: *broken
  its grant is deleted:
    to: {ReferenceGrant id/policies: null}
    findings: *broken
  it gains a port:
    to: {Service id/sso: {ports: [{name: a, port: 90}, {name: b, port: 91}]}}
  the policy asks one that is kept elsewhere:
    to: {SecurityPolicy n/web: {targetRefs: *web, extAuth: {http: {backendRefs: [{name: sso, namespace: far, port: 90}]}}}}
  the policy fails open:
    to: {SecurityPolicy n/web: {targetRefs: *web, extAuth: {http: *sso, failOpen: true}}}
    findings: [error ProtectionWeakened web]
---
base:
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy n/web: {targetRefs: &web [{kind: HTTPRoute, name: web}], oidc: {clientID: web}}
changes:
  a token passes the login, and is checked:
    to: {SecurityPolicy n/web: {targetRefs: *web, oidc: {passThroughAuthHeader: true}, jwt: {providers: [{name: id}]}}}
  and its check fails open:
    to: {SecurityPolicy n/web: {targetRefs: *web, oidc: {passThroughAuthHeader: true}, jwt: {failOpen: true, providers: [{name: id}]}}}
    findings: [error AuthPolicyLost web]
  a placeholder stands where it decides nothing:
    to: {SecurityPolicy n/web: {targetRefs: *web, oidc: {clientID: "${APP}"}, jwt: {optional: "${LAX}", providers: [{name: id}]}}}
  a placeholder decides:
    to: {SecurityPolicy n/web: {targetRefs: *web, jwt: {optional: "${LAX}", providers: [{name: id}]}}}
    findings: [error ProtectionUnknown web]
---
base:
  GatewayClass c: {controllerName: networking.gke.io/gateway}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  GCPBackendPolicy n/iap: {targetRef: &blue {group: "", kind: Service, name: blue}, default: {iap: {enabled: true}}}
changes:
  IAP is switched off:
    to: {GCPBackendPolicy n/iap: {targetRef: *blue, default: {iap: {enabled: false}}}}
    findings: [error AuthPolicyLost web]
  an older policy takes its Service:
    to: {GCPBackendPolicy n/a-timeout: {targetRef: *blue, default: {timeoutSec: 40}}}
    findings: [error AuthPolicyLost web]
  a health check joins it:
    to: {HealthCheckPolicy n/alive: {targetRef: *blue}}
