apiVersion: v1
kind: ConfigMap
metadata:
  namespace: {{ quote .Release.Namespace }}
  name: serai-routes
  labels:
    app.kubernetes.io/name: serai
    camel.apache.org/integration: serai # Camel K rolls the pods only for a ConfigMap with this label
{{- with include "serai.files" . | fromJson }}
data:
  {{- range $name, $text := . }}
  {{- /* YAML allows no byte order mark inside a text. */}}
  {{ $name }}: {{ trimPrefix "\uFEFF" $text | toJson }}
  {{- end }}
{{- end }}
