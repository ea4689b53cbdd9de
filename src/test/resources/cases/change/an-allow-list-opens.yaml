base:
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  SecurityPolicy n/lan: {targetRefs: &web [{kind: HTTPRoute, name: web}], authorization: {rules: [&lan {action: Allow, principal: {clientCIDRs: [172.16.0.0/12]}}]}}
changes:
  envoy gains another range:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {rules: [*lan, {action: Allow, principal: {clientCIDRs: [0.0.0.0/1, "fd00::/8", "${VPN}"]}}]}}}
  ranges of two rules add up to every address:
    to:
      SecurityPolicy n/lan:
        targetRefs: *web
        authorization: {rules: [{action: Allow, principal: {clientCIDRs: [0.0.0.0/1, "::/0"]}}, {action: Allow, principal: {clientCIDRs: [128.0.0.0/2, 192.0.0.0/2]}}]}
    findings: [error AuthPolicyLost web]
  only IPv6 is still refused:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {rules: [{action: Allow, principal: {clientCIDRs: [10.0.0.0/0]}}]}}}
    findings: ["error ProtectionWeakened web: GET http://a.com/ has weaker authorization on rule-1 via n/g#web: SecurityPolicy n/lan admits every IPv4 address"]
  everyone is admitted who also has a claim:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {rules: [{action: Allow, principal: {clientCIDRs: [0.0.0.0/0, "::/0"], jwt: {provider: id, scopes: [admin]}}}]}}}
  a denial comes too late:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {rules: [{action: Allow, principal: {clientCIDRs: [0.0.0.0/0, "::/0"]}}, {action: Deny, principal: {clientCIDRs: [203.0.113.0/24]}}]}}}
    findings: [error AuthPolicyLost web]
  the allow-list becomes a deny-list:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {defaultAction: Allow, rules: [{action: Deny, principal: {clientCIDRs: [203.0.113.0/24]}}]}}}
    findings: [error ProtectionWeakened web]
  everyone but a few is admitted:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {rules: [{action: Deny, principal: {clientCIDRs: [203.0.113.0/24]}}, {action: Allow, principal: {clientCIDRs: [0.0.0.0/0]}}]}}}
    findings: [error ProtectionWeakened web]
  everyone may read:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {rules: [*lan, {action: Allow, operation: {methods: [GET]}}]}}}
    findings: [error ProtectionWeakened web]
  the office may only read:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {rules: [{action: Allow, operation: {methods: [GET]}, principal: {clientCIDRs: [172.16.0.0/12]}}]}}}
  a placeholder stands for the list:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {rules: [{action: Allow, principal: {clientCIDRs: "${LAN}"}}]}}}
  the default becomes a placeholder:
    to: {SecurityPolicy n/lan: {targetRefs: *web, authorization: {defaultAction: "${ACTION}", rules: [*lan]}}}
    findings: [error ProtectionUnknown web]
---
base:
  GatewayClass c: {controllerName: istio.io/gateway-controller}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  Gateway n/g:
    metadata: {annotations: {proxy.istio.io/config: '{"gatewayTopology": {"numTrustedProxies": 1}}'}}
    gatewayClassName: c
    listeners: &web [{name: web, port: 80, protocol: HTTP}]
  AuthorizationPolicy n/lan: {rules: [{from: [{source: {remoteIpBlocks: [172.16.0.0/12]}}]}]}
changes:
  istio forgets the proxy in front:
    to: {Gateway n/g: {gatewayClassName: c, listeners: *web}}
    findings: [error ProtectionWeakened web]
  istio gains a second one:
    to: {Gateway n/g: {metadata: {annotations: {proxy.istio.io/config: "gatewayTopology: {numTrustedProxies: 2}"}}, gatewayClassName: c, listeners: *web}}
  istio says the same with a denial:
    to: {AuthorizationPolicy n/lan: {action: DENY, rules: [{from: [{source: {notRemoteIpBlocks: [172.16.0.0/12]}}]}]}}
  placeholders stand for its list and its port:
    to: {AuthorizationPolicy n/lan: {rules: [{from: [{source: {remoteIpBlocks: "${LAN}"}}], to: [{operation: {ports: ["${PORT}"]}}]}]}}
  istio denies nobody:
    to: {AuthorizationPolicy n/lan: {action: DENY, rules: [{from: [{source: {notRemoteIpBlocks: [0.0.0.0/0, "::/0"]}}]}]}}
    findings: [error AuthPolicyLost web]
  a second policy admits all of IPv4:
    to: {AuthorizationPolicy n/all: {rules: [{from: [{source: {remoteIpBlocks: [0.0.0.0/1]}}, {source: {remoteIpBlocks: [128.0.0.0/1]}}]}]}}
    findings: [error ProtectionWeakened web, error ProtectionWeakened web]
  istio tests the peer instead:
    to: {AuthorizationPolicy n/lan: {rules: [{from: [{source: {ipBlocks: [172.16.0.0/12]}}]}]}}
    findings: [error ProtectionWeakened web]
---
base:
  GatewayClass c: {controllerName: traefik.io/gateway-controller}
  HTTPRoute n/web:
    parentRefs: [{name: g}]
    rules: [{filters: [{type: ExtensionRef, extensionRef: {group: traefik.io, kind: Middleware, name: lan}}], backendRefs: [{name: blue, port: 80}]}]
  Middleware n/lan: {ipAllowList: {sourceRange: [172.16.0.0/12], ipStrategy: &behind {depth: 1}}}
changes:
  traefik gains one address:
    to: {Middleware n/lan: {ipAllowList: {sourceRange: [172.16.0.0/12, 0.0.0.0], ipStrategy: *behind}}}
  traefik admits every address:
    to: {Middleware n/lan: {ipAllowList: {sourceRange: [0.0.0.0/0, "::/0"], ipStrategy: *behind}}}
    findings: [error AuthPolicyLost web]
  traefik admits all of IPv6:
    to: {Middleware n/lan: {ipAllowList: {sourceRange: [172.16.0.0/12, "::/1", "8000::/1"], ipStrategy: *behind}}}
    findings: [error ProtectionWeakened web]
  traefik forgets the proxy in front:
    to: {Middleware n/lan: {ipAllowList: {sourceRange: [172.16.0.0/12]}}}
    findings: [error ProtectionWeakened web]
---
base:
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/blog: {parentRefs: [{name: g}], hostnames: [b.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
  SecurityPolicy n/lan: {targetRefs: [{kind: HTTPRoute, name: web}], authorization: {rules: [{action: Allow, principal: {clientCIDRs: [172.16.0.0/12]}}]}}
  ClientTrafficPolicy n/peers: {targetRefs: &g [{kind: Gateway, name: g}], clientIPDetection: {customHeader: {name: x-real-ip}}}
changes:
  envoy forgets the proxy in front:
    to: {ClientTrafficPolicy n/peers: null}
    findings: [error ProtectionWeakened web]
  a listener's policy hides that setting:
    to: {ClientTrafficPolicy n/slow: {targetRefs: [{kind: Gateway, name: g, sectionName: web}], timeout: {}}}
    findings: [error ProtectionWeakened web]
  the PROXY protocol tells the address instead:
    to: {ClientTrafficPolicy n/peers: {targetRefs: *g, proxyProtocol: {}}}
