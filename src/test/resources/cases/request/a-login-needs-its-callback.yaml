given:
  GatewayClass c: &envoy {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
  HTTPRoute n/usual: {parentRefs: [{name: g}], hostnames: [a.com], rules: &ui [{matches: [{path: {value: /ui}}], backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/open: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
  SecurityPolicy n/usual: {targetRefs: [{kind: HTTPRoute, name: usual}], oidc: {}}
  HTTPRoute n/within: {parentRefs: [{name: g}], hostnames: ["b.${DOMAIN}"], rules: *ui}
  SecurityPolicy n/within: {targetRefs: [{kind: HTTPRoute, name: within}], oidc: {redirectURL: "https://b.${DOMAIN}/ui/back"}}
  HTTPRoute n/logout: {parentRefs: [{name: g}], hostnames: [c.com], rules: *ui}
  SecurityPolicy n/logout: {targetRefs: [{kind: HTTPRoute, name: logout}], oidc: {redirectURL: "%REQ(x-forwarded-proto)%://%REQ(:authority)%/ui/back", logoutPath: /bye}}
  HTTPRoute n/far: {parentRefs: [{name: g}], hostnames: [d.com], rules: *ui}
  SecurityPolicy n/far: {targetRefs: [{kind: HTTPRoute, name: far}], oidc: {redirectURL: "https://login.d.com/back"}}
findings:
  - "warning CallbackNotServed usual: no rule with this login takes http://a.com/oauth2/callback"
  - "warning CallbackNotServed logout: no rule with this login takes http://c.com/bye"
