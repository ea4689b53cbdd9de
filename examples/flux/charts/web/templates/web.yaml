apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  selector: {app: {{ .Release.Name }}}
  ports: [{port: 80}]
{{- if .Capabilities.APIVersions.Has "gateway.networking.k8s.io/v1/HTTPRoute" }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: {{ .Release.Name }}
spec:
  parentRefs: [{name: public, namespace: edge}]
  hostnames: [{{ quote .Values.route.host }}]
  rules:
    - backendRefs: [{name: {{ .Release.Name }}, port: 80}]
{{- end }}
