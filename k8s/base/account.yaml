apiVersion: v1
kind: Namespace
metadata:
  name: serai-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  namespace: serai-system
  name: serai
  labels: {app.kubernetes.io/name: serai}
