given:
  Service db/open: {}
  Service db/closed: {}
  ReferenceGrant db/named:
    from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: shop}]
    to: [{group: "", kind: Service, name: open}]
  ReferenceGrant db/all:
    from: [{group: gateway.networking.k8s.io, kind: TCPRoute, namespace: shop}]
    to: [{group: "", kind: Service}]
  ReferenceGrant blog/on-the-wrong-side:
    from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: blog}]
    to: [{group: "", kind: Service}]
  HTTPRoute shop/r: {rules: [{backendRefs: [{namespace: db, name: open}, {namespace: db, name: closed}]}]}
  TCPRoute shop/r: {rules: [{backendRefs: [{namespace: db, name: closed}]}]}
  HTTPRoute blog/r: {rules: [{backendRefs: [{namespace: db, name: open}]}]}
  HTTPRoute shop/far: {rules: [{backendRefs: [{namespace: unseen, name: s}]}]}
edges:
  - HTTPRouteRule shop/r#rule-1 -> Service db/open
  - TCPRouteRule shop/r#rule-1 -> Service db/closed
findings:
  - error RefNotPermitted HTTPRoute blog/r
  - "error RefNotPermitted HTTPRoute shop/r: Service db/closed is in another namespace; add a ReferenceGrant in namespace db from HTTPRoute in shop to Service closed"
  - warning RefNotPermitted HTTPRoute shop/far
