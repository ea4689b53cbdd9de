# The topology job links each route to the listeners that admit it, and to its Services.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront
  namespace: shop
spec:
  parentRefs:
    - {namespace: edge, name: public, sectionName: web}
  hostnames: [www.shop.example.com]
  rules:
    - backendRefs:
        - {name: storefront, port: 8080}
---
# Reached through both listeners, with different policies on each path.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: checkout
  namespace: shop
spec:
  parentRefs:
    - {namespace: edge, name: public}
  hostnames: [pay.shop.example.com, partners.example.com]
  rules:
    - matches:
        - path: {type: PathPrefix, value: /orders}
      backendRefs:
        - {name: checkout, port: 8080}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: reviews
  namespace: shop
spec:
  parentRefs:
    - {namespace: edge, name: public, sectionName: web}
  hostnames: [reviews.shops.example.com]
  rules:
    - backendRefs:
        - {name: reviews, port: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: shop
spec:
  selector: {app: storefront}
  ports:
    - {name: http, port: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: checkout
  namespace: shop
spec:
  selector: {app: checkout}
  ports:
    - {name: http, port: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: reviews
  namespace: shop
spec:
  selector: {app: reviews}
  ports:
    - {name: http, port: 8080}
