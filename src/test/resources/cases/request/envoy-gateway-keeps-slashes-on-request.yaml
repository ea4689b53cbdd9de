given:
  GatewayClass c: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
  Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}, {name: raw, port: 81, protocol: HTTP}]}
  ClientTrafficPolicy n/raw: {targetRefs: [{kind: Gateway, name: g, sectionName: raw}], path: {disableMergeSlashes: true, escapedSlashesAction: KeepUnchanged}}
  HTTPRoute n/h:
    parentRefs: [{name: g}]
    rules: [{matches: [{path: {value: /a/b}}], backendRefs: [{name: blue, port: 80}]}, {backendRefs: [{name: green, port: 80}]}]
requests:
  http://a.com/a//b: "web h#1 blue as a.com/a/b"
  http://a.com:81/a//b: "raw h#2 green"
  http://a.com:81/a%2Fb: "raw h#2 green"
