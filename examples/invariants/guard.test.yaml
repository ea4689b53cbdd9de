# yaml-language-server: $schema=../../schemas/test.schema.json
# yaml-language-server: $schema=../../schemas/test.schema.json
jobs: guard
manifests:
  - ../envoy-gateway/platform.yaml
steps:
  - name: Invariants that hold say so
    apply: [login.yaml, hostname-owner.yaml]
    expect:
      denials: none
      objects:
        - {kind: Invariant, metadata: {name: login}, status: {violations: 0, conditions: [{type: Holds, status: "True"}]}}

  - name: a policy that replaces the login is refused
    apply: [../envoy-gateway/cors.yaml]
    expect:
      denials:
        - {object: SecurityPolicy app/cors, message: "GET https://app.example.com/admin breaks Invariant login"}

  - name: so is a route of another namespace that takes a path of the hostname
    apply:
      - apiVersion: gateway.networking.k8s.io/v1
        kind: HTTPRoute
        metadata: {namespace: blog, name: posts}
        spec:
          parentRefs: [{namespace: edge, name: public}]
          hostnames: [app.example.com]
          rules: [{matches: [{path: {value: /posts}}], backendRefs: [{name: posts, port: 80}]}]
    expect:
      denials:
        - {object: HTTPRoute blog/posts, message: "breaks Invariant app-hostname"}

  - name: an Invariant that does not hold is admitted, and shows its witness
    apply:
      - apiVersion: serai.dev/v1alpha1
        kind: Invariant
        metadata: {name: verified}
        spec: {require: {protections: [backendTLS]}}
    expect:
      denials: none
      objects:
        - {kind: Invariant, metadata: {name: verified}, status: {violations: 1, witnesses: [{object: HTTPRoute app/web}]}}
      events:
        - {object: Invariant verified, reason: InvariantBroken}
