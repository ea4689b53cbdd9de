given:
  HTTPRoute n/cart: {parentRefs: [{name: g, sectionName: api}]}
  AuthPolicy n/typo: {targetRef: {kind: HTTPRoute, name: crat}}
  AuthPolicy n/unrelated: {targetRef: {kind: HTTPRoute, name: ledger}}
  AuthPolicy n/kind: {targetRef: {kind: GRPCRoute, name: cart}}
  AuthPolicy n/section: {targetRef: {kind: HTTPRoute, name: cart, sectionName: admin}}
  AuthPolicy elsewhere/namespace: {targetRef: {kind: HTTPRoute, name: cart}}
  AuthPolicy n/listener: {targetRef: {kind: Gateway, name: g, sectionName: https}}
explain: HTTPRoute n/cart
nearMisses:
  - AuthPolicy elsewhere/namespace targets HTTPRoute elsewhere/cart, which does not exist; HTTPRoute n/cart is in another namespace
  - AuthPolicy n/kind targets GRPCRoute n/cart, which is not the kind of HTTPRoute n/cart (HTTPRoute.gateway.networking.k8s.io)
  - AuthPolicy n/listener targets Listener n/g#https, where the route is not attached
  - AuthPolicy n/section targets HTTPRouteRule n/cart#admin, which does not exist
  - AuthPolicy n/typo targets HTTPRoute n/crat, which does not exist; it may mean cart
---
given:
  HTTPRoute n/cart: {parentRefs: [{name: g, sectionName: gone}]}
  AuthPolicy n/own: {targetRef: {kind: HTTPRoute, name: cart}}
explain: HTTPRoute n/cart
paths: []
nearMisses: ["AuthPolicy n/own targets HTTPRoute n/cart, but no listener admits the route"]
