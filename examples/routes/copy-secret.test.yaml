# yaml-language-server: $schema=../../schemas/test.schema.json
routes: .
jobs: copy-secret
manifests:
  - {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/secrets: ""}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: blog, labels: {example.com/secrets: ""}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: wiki}}
  - apiVersion: v1
    kind: Secret
    metadata: {namespace: serai-system, name: registry, labels: {example.com/shared: ""}}
    data: {token: b25l}
expect:
  objects:
    - {kind: Secret, metadata: {namespace: shop, name: registry}, data: {token: b25l}}
    - {kind: Secret, metadata: {namespace: blog, name: registry}, data: {token: b25l}}
  absent: Secret wiki/registry
steps:
  - name: a Namespace that loses the label loses its copy
    apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: blog}}
    expect:
      absent: Secret blog/registry

  - name: a deleted copy comes back
    delete: Secret shop/registry
    expect:
      objects: {kind: Secret, metadata: {namespace: shop, name: registry}}

  - name: the copies go with the Secret
    delete: Secret serai-system/registry
    expect:
      absent: Secret shop/registry
