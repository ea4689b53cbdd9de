given:
  GatewayClass c: {}
  Namespace shop: {metadata: {labels: {tier: web}}}
  Namespace blog: {}
  Gateway infra/edge:
    gatewayClassName: c
    listeners:
      - {name: same, port: 80, protocol: HTTP}
      - {name: all, port: 81, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}
      - {name: web, port: 82, protocol: HTTP, allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {tier: web}}}}}
      - name: named
        port: 83
        protocol: HTTP
        allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: unseen}}}}
      - {name: no-selector, port: 84, protocol: HTTP, allowedRoutes: {namespaces: {from: Selector}}}
  HTTPRoute infra/local: {parentRefs: [{name: edge}]}
  HTTPRoute shop/cart: {parentRefs: [{name: edge, namespace: infra}], rules: [{matches: [{path: {value: /cart}}]}]}
  HTTPRoute shop/foreign: {parentRefs: [{name: edge, namespace: infra, sectionName: same}]}
  HTTPRoute blog/unlabelled: {parentRefs: [{name: edge, namespace: infra, sectionName: web}]}
  HTTPRoute unseen/by-name: {parentRefs: [{name: edge, namespace: infra, sectionName: named}]}
  HTTPRoute unseen/by-label: {parentRefs: [{name: edge, namespace: infra, sectionName: web}]}
edges:
  - GatewayClass c -> Gateway infra/edge
  - Listener infra/edge#same -> HTTPRoute infra/local
  - Listener infra/edge#all -> HTTPRoute infra/local
  - Listener infra/edge#all -> HTTPRoute shop/cart
  - Listener infra/edge#web -> HTTPRoute shop/cart
  - Listener infra/edge#named -> HTTPRoute unseen/by-name
findings:
  - "error NotAllowedByListeners HTTPRoute blog/unlabelled: Gateway infra/edge admits no routes from namespace blog on listener web (only tier=web); label Namespace blog to match, or widen the listener's allowedRoutes.namespaces"
  - error NotAllowedByListeners HTTPRoute shop/foreign
  - warning NotAllowedByListeners HTTPRoute unseen/by-label
