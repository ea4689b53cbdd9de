apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "serai.metadata" . | nindent 2 }}
  {{- with dig "serviceAccount" "annotations" dict .Values.AsMap }}
  annotations: {{ toJson . }}
  {{- end }}
