apiVersion: v1
kind: Service
metadata:
  namespace: serai-system
  name: serai
  labels: {app.kubernetes.io/name: serai}
spec:
  selector: {app.kubernetes.io/name: serai}
  ports:
    - {name: webhook, port: 443, targetPort: 8443}
---
# The webhook fails closed, so a drain must leave it a pod.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  namespace: serai-system
  name: serai
  labels: {app.kubernetes.io/name: serai}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: serai}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
