# An online shop. The platform team owns `edge`, the shop team owns `shop`.
# These files hold one conflict and one mistake: `serai check -f examples/shop` finds both.
apiVersion: v1
kind: Namespace
metadata:
  name: edge
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    owner: shop-team
    example.com/public: "true" # the gateway admits routes only from namespaces with this label
---
apiVersion: v1
kind: Namespace
metadata:
  name: istio-system
