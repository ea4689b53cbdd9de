# On this Gateway each team brings its own hostname and certificate, in a ListenerSet. To follow a request:
#   serai request https://blog.example.com/feed -H 'Accept: application/json' -f examples/shop
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: teams
  namespace: edge
spec:
  gatewayClassName: contour
  allowedListeners:
    namespaces: {from: All}
  listeners:
    - {name: http, protocol: HTTP, port: 80, hostname: teams.example.com}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata:
  name: blog
  namespace: shop
spec:
  parentRef: {namespace: edge, name: teams}
  listeners:
    - name: https
      protocol: HTTPS
      port: 443
      hostname: blog.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - name: blog-tls
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: blog
  namespace: shop
spec:
  parentRefs:
    - {kind: ListenerSet, name: blog}
  rules:
    - backendRefs:
        - {name: blog, port: 8080}
    - matches:
        - path: {type: PathPrefix, value: /feed}
          headers: [{name: Accept, value: application/json}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /api/posts}}
      backendRefs:
        - {name: blog, port: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: blog
  namespace: shop
spec:
  selector: {app: blog}
  ports:
    - {name: http, port: 8080}
