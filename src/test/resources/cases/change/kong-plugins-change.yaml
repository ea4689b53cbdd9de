base:
  GatewayClass c: {controllerName: konghq.com/kic-gateway-controller}
  HTTPRoute n/web: &web
    metadata: {annotations: {konghq.com/plugins: "token, lan, extra"}}
    parentRefs: [{name: g}]
    hostnames: [a.com]
    rules: [{backendRefs: [{name: blue, port: 80}]}]
  KongPlugin n/token: {top: {plugin: jwt}}
  KongPlugin n/lan: {top: {plugin: ip-restriction, config: {allow: [172.16.0.0/12]}}}
  KongClusterPlugin fair: {metadata: &global {labels: {global: "true"}, annotations: {kubernetes.io/ingress.class: kong}}, top: {plugin: rate-limiting}}
changes:
  the list holds every address:
    to: {KongPlugin n/lan: {top: {plugin: ip-restriction, config: {allow: [0.0.0.0/0, "::/0"]}}}}
    findings: [error AuthPolicyLost web]
  it holds all of IPv4:
    to: {KongPlugin n/lan: {top: {plugin: ip-restriction, config: {allow: [0.0.0.0/0]}}}}
    findings: [error ProtectionWeakened web]
  strangers become an anonymous consumer:
    to: {KongPlugin n/token: {top: {plugin: jwt, config: {anonymous: guest}}}}
    findings: [error AuthPolicyLost web]
  preflights pass unchecked:
    to: {KongPlugin n/token: {top: {plugin: jwt, config: {run_on_preflight: false}}}}
    findings: ["error AuthPolicyLost web: OPTIONS http://a.com/ has no authentication"]
  the defaults are written out:
    to: {KongPlugin n/token: {top: {plugin: jwt, config: {run_on_preflight: true, anonymous: ""}}}}
  a consumer names the route's plugin:
    to: {KongConsumer n/ada: {metadata: {annotations: {konghq.com/plugins: lan}}}}
    findings: [error ProtectionUnknown web]
  a consumer of another namespace names its own:
    to: {KongConsumer m/ada: {metadata: {annotations: {konghq.com/plugins: lan}}}}
  a group gets a limit of its own:
    to:
      KongPlugin n/extra: {top: {plugin: rate-limiting}}
      KongConsumerGroup n/gold: {metadata: {annotations: {konghq.com/plugins: extra}}}
  a second global plugin has the same type:
    to: {KongClusterPlugin burst: {metadata: *global, top: {plugin: rate-limiting}}}
    findings: [error RateLimitPolicyLost web]
  it has another type:
    to: {KongClusterPlugin metrics: {metadata: *global, top: {plugin: prometheus}}}
  the route gets two of one type:
    to: {KongPlugin n/extra: {top: {plugin: jwt}}}
    findings: [error ProtectionUnknown web]
  its Service gets the second:
    to:
      KongPlugin n/below: {top: {plugin: jwt}}
      Service n/blue: {metadata: {annotations: {konghq.com/plugins: below}}, ports: [{port: 80}]}
