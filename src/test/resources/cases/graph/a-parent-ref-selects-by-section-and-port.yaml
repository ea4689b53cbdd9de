given:
  GatewayClass c: {}
  Gateway shop/edge:
    gatewayClassName: c
    listeners: [{name: a, port: 80, protocol: HTTP}, {name: b, port: 8080, protocol: HTTP}]
  HTTPRoute shop/all: {parentRefs: [{name: edge}]}
  HTTPRoute shop/twice: {parentRefs: [{name: edge, sectionName: a}, {name: edge, port: 80}], rules: [{matches: [{path: {value: /twice}}]}]}
  HTTPRoute shop/by-port: {parentRefs: [{name: edge, port: 8080}], rules: [{matches: [{path: {value: /by-port}}]}]}
  HTTPRoute shop/both-must-match: {parentRefs: [{name: edge, sectionName: a, port: 8080}]}
  HTTPRoute shop/unknown: {parentRefs: [{name: edge, sectionName: z}]}
  HTTPRoute shop/mesh: {parentRefs: [{group: "", kind: Service, name: edge}, {group: example.com, name: edge}]}
edges:
  - GatewayClass c -> Gateway shop/edge
  - Listener shop/edge#a -> HTTPRoute shop/all
  - Listener shop/edge#b -> HTTPRoute shop/all
  - Listener shop/edge#a -> HTTPRoute shop/twice
  - Listener shop/edge#b -> HTTPRoute shop/by-port
findings:
  - 'error NoMatchingParent HTTPRoute shop/both-must-match: Gateway shop/edge has no listener named "a" on port 8080; point the parentRef at one of listeners a (port 80), b (port 8080)'
  - error NoMatchingParent HTTPRoute shop/unknown
