# yaml-language-server: $schema=../../schemas/test.schema.json
routes: .
jobs: [attached-routes, topology]
manifests:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {namespace: shop, name: edge}
    spec:
      gatewayClassName: any
      listeners: [{name: web, protocol: HTTP, port: 80, hostname: "*.example.com"}]
  - {apiVersion: v1, kind: Service, metadata: {namespace: shop, name: cart}, spec: {ports: [{port: 8080}]}}
steps:
  - name: a route that a listener admits gets its requests
    apply:
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: shop, name: cart}
        spec: {parentRefs: [{name: edge}], rules: [{backendRefs: [{name: cart, port: 8080}]}], hostnames: [cart.example.com]}
    expect:
      requests:
        - {url: "http://cart.example.com/items", backend: "shop/cart:8080", protection: {authentication: off}}
        - {url: "http://www.example.com/", outcome: not-found}

  - name: a route for another domain is refused
    apply:
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: shop, name: stray}
        spec: {parentRefs: [{name: edge}], hostnames: [www.example.org]}
    expect:
      denials: {object: HTTPRoute shop/stray, message: does not serve www.example.org}
      absent: HTTPRoute shop/stray
