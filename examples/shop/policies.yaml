# Kuadrant policies at three levels. To see which rules win, and why:
#   serai explain httproute/checkout -n shop -f examples/shop
apiVersion: kuadrant.io/v1beta1
kind: Kuadrant
metadata:
  name: kuadrant
  namespace: edge
spec: {}
---
# Defaults for the whole gateway. With `merge`, a route may replace one limit and keep the other.
apiVersion: kuadrant.io/v1
kind: RateLimitPolicy
metadata:
  name: fair-use
  namespace: edge
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: public}
  defaults:
    strategy: merge
    limits:
      per-client:
        rates: [{limit: 600, window: 1m}]
        counters: [{expression: source.address}]
      total:
        rates: [{limit: 5000, window: 1s}]
---
apiVersion: kuadrant.io/v1
kind: RateLimitPolicy
metadata:
  name: slow-checkout
  namespace: shop
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: checkout}
  limits:
    per-client:
      rates: [{limit: 20, window: 1m}]
      counters: [{expression: source.address}]
---
# An override on one listener: partners sign in the platform's way, whatever a route says.
apiVersion: kuadrant.io/v1
kind: AuthPolicy
metadata:
  name: partner-login
  namespace: edge
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: partners}
  overrides:
    strategy: merge
    rules:
      authentication:
        login:
          jwt: {issuerUrl: "https://id.example.com/partners"}
---
apiVersion: kuadrant.io/v1
kind: AuthPolicy
metadata:
  name: customer-login
  namespace: shop
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: checkout}
  rules:
    authentication:
      login:
        jwt: {issuerUrl: "https://id.example.com/customers"}
    authorization:
      may-order:
        patternMatching:
          patterns:
            - predicate: "'orders' in auth.identity.scopes"
