given:
  Service n/cart: {ports: [{name: web, port: 80}, {name: admin, port: 9000}]}
  Service n/plain: {ports: [{port: 80}]}
  Service n/outside: {type: ExternalName, externalName: example.com}
  Service n/unused: {ports: [{port: 80}]}
  HTTPRoute n/r:
    rules:
      - backendRefs: [{name: cart, port: 80}, {name: plain, port: 80}, {name: outside, port: 443}]
      - backendRefs: [{name: cart}, {group: example.com, kind: Bucket, name: unused}]
      - backendRefs: [{name: cart, port: 81}, {name: gone, port: 80}]
edges:
  - HTTPRouteRule n/r#rule-1 -> ServicePort n/cart#web
  - HTTPRouteRule n/r#rule-1 -> ServicePort n/plain#
  - HTTPRouteRule n/r#rule-1 -> Service n/outside
  - HTTPRouteRule n/r#rule-2 -> Service n/cart
undrawn: [Service n/unused]
findings:
  - "warning BackendNotFound HTTPRoute n/r: Service n/cart has no port 81; set the backendRef's port to 80 or 9000"
  - "warning BackendNotFound HTTPRoute n/r: Service n/gone was not found; create it, or correct the backendRef"
