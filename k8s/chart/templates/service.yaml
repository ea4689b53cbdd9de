apiVersion: v1
kind: Service
metadata:
  {{- include "serai.metadata" . | nindent 2 }}
spec:
  selector: {app.kubernetes.io/name: serai}
  ports:
    - {name: webhook, port: 443, targetPort: 8443}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "serai.metadata" . | nindent 2 }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: serai}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
