# yaml-language-server: $schema=../../schemas/test.schema.json
routes: .
jobs: hostname-owners
manifests:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {namespace: shop, name: front}
    spec: {hostnames: [www.example.com, "*.shop.example.com"]}
steps:
  - name: a free hostname is admitted, and so is a namespace's own
    apply:
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: blog, name: posts}
        spec: {hostnames: [blog.example.com]}
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: shop, name: cart}
        spec: {hostnames: [cart.shop.example.com]}
    expect:
      denials: none

  - name: a hostname under another's wildcard is refused, and so is a wildcard over another's hostname
    apply:
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: blog, name: posts}
        spec: {hostnames: [blog.example.com, pay.shop.example.com]}
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: wiki, name: all}
        spec: {hostnames: ["*.com"]}
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: wiki, name: any}
        spec: {hostnames: []}
    expect:
      denials:
        - {object: HTTPRoute blog/posts, message: "pay.shop.example.com overlaps *.shop.example.com, which namespace shop owns"}
        - {object: HTTPRoute wiki/all, message: "*.com overlaps blog.example.com"}
        - {object: HTTPRoute wiki/any}
      objects:
        - {kind: HTTPRoute, metadata: {namespace: blog, name: posts}, spec: {hostnames: [blog.example.com]}}

  - name: its owner gives a hostname up
    delete: HTTPRoute shop/front

  - name: another may then have it
    apply:
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: blog, name: posts}
        spec: {hostnames: [www.example.com]}
    expect:
      denials: none
