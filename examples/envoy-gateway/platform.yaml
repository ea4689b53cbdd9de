# A platform on Envoy Gateway. Every route behind the Gateway needs a login, and is rate limited.
#   serai explain httproute/admin -f examples/envoy-gateway/platform.yaml
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: envoy}
spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: public, namespace: edge}
spec:
  gatewayClassName: envoy
  listeners:
    - name: https
      protocol: HTTPS
      port: 443
      hostname: "*.example.com"
      tls: {certificateRefs: [{name: wildcard-tls}]}
      allowedRoutes: {namespaces: {from: All}}
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: {name: login, namespace: edge}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]
  jwt:
    providers:
      - name: staff
        issuer: https://id.example.com
        remoteJWKS: {uri: "https://id.example.com/jwks.json"}
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata: {name: fair-use, namespace: edge}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]
  rateLimit:
    local:
      rules: [{limit: {requests: 100, unit: Second}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: app}
spec:
  parentRefs: [{name: public, namespace: edge}]
  hostnames: [app.example.com]
  rules:
    - backendRefs: [{name: web, port: 8080}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: admin, namespace: app}
spec:
  parentRefs: [{name: public, namespace: edge}]
  hostnames: [app.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /admin}}]
      backendRefs: [{name: admin, port: 8443}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: admin, namespace: app}
spec:
  targetRefs: [{group: "", kind: Service, name: admin}]
  validation: {hostname: admin.internal.example.com, wellKnownCACertificates: System}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: app}
spec:
  selector: {app: web}
  ports: [{name: http, port: 8080}]
---
apiVersion: v1
kind: Service
metadata: {name: admin, namespace: app}
spec:
  selector: {app: admin}
  ports: [{name: https, port: 8443}]
