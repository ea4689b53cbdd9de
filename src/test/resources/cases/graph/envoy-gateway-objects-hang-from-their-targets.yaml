given:
  GatewayClass c: {}
  Gateway n/g: {gatewayClassName: c, listeners: [{name: http, port: 80, protocol: HTTP}]}
  HTTPRoute n/red: {metadata: {labels: {team: red}}}
  HTTPRoute n/blue: {metadata: {labels: {team: blue}}}
  HTTPRoute granted/red: {metadata: {labels: {team: red}}}
  HTTPRoute ungranted/red: {metadata: {labels: {team: red}}}
  ReferenceGrant granted/g:
    from: [{group: gateway.envoyproxy.io, kind: SecurityPolicy, namespace: n}]
    to: [{group: gateway.networking.k8s.io, kind: HTTPRoute}]
  EnvoyPatchPolicy n/patch: {targetRef: {name: g}}
  EnvoyPatchPolicy other/patch: {targetRef: {name: g}}
  EnvoyExtensionPolicy n/section: {targetRefs: [{kind: Gateway, name: g, sectionName: http}, {kind: HTTPRoute, name: red}]}
  SecurityPolicy n/older-field-wins: {targetRef: {kind: HTTPRoute, name: blue}, targetRefs: [{kind: Gateway, name: g}]}
  SecurityPolicy n/local: {targetSelectors: [{kind: HTTPRoute, matchExpressions: [{key: team, operator: NotIn, values: [blue]}]}]}
  SecurityPolicy n/everywhere: {targetSelectors: [{kind: HTTPRoute, matchLabels: {team: red}, namespaces: {from: All}}]}
edges:
  - GatewayClass c -> Gateway n/g
  - Gateway n/g -> EnvoyPatchPolicy n/patch
  - Gateway n/g -> EnvoyExtensionPolicy n/section
  - Listener n/g#http -> EnvoyExtensionPolicy n/section
  - HTTPRoute n/red -> EnvoyExtensionPolicy n/section
  - HTTPRoute n/blue -> SecurityPolicy n/older-field-wins
  - HTTPRoute n/red -> SecurityPolicy n/local
  - HTTPRoute n/red -> SecurityPolicy n/everywhere
  - HTTPRoute granted/red -> SecurityPolicy n/everywhere
findings:
  - error Conflicted SecurityPolicy n/local
  - warning TargetNotFound EnvoyPatchPolicy other/patch
