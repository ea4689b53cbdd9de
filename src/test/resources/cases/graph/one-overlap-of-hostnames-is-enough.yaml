given:
  GatewayClass c: {}
  Gateway n/g:
    gatewayClassName: c
    listeners:
      - {name: wild, port: 80, protocol: HTTP, hostname: "*.a.com"}
      - {name: exact, port: 80, protocol: HTTP, hostname: x.a.com}
  HTTPRoute n/none: {parentRefs: [{name: g}]}
  HTTPRoute n/wild: {parentRefs: [{name: g}], hostnames: ["*.a.com"]}
  HTTPRoute n/deep: {parentRefs: [{name: g}], hostnames: [b.com, y.x.a.com]}
  HTTPRoute n/narrower: {parentRefs: [{name: g}], hostnames: ["*.x.a.com"]}
  HTTPRoute n/apex: {parentRefs: [{name: g}], hostnames: [a.com, xa.com]}
edges:
  - GatewayClass c -> Gateway n/g
  - Listener n/g#wild -> HTTPRoute n/none
  - Listener n/g#exact -> HTTPRoute n/none
  - Listener n/g#wild -> HTTPRoute n/wild
  - Listener n/g#exact -> HTTPRoute n/wild
  - Listener n/g#wild -> HTTPRoute n/deep
  - Listener n/g#wild -> HTTPRoute n/narrower
findings:
  - "error NoMatchingListenerHostname HTTPRoute n/apex: Gateway n/g does not serve a.com, xa.com on listeners wild (*.a.com), exact (x.a.com); change the route's hostnames, or add a listener for them"
  - warning RuleShadowed HTTPRoute n/none
