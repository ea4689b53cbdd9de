apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "serai.metadata" . | nindent 2 }}
