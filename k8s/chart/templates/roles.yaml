{{- /* The grants of the jobs that run, one role for each name and namespace. A route's own roles replace its job's. */}}
{{- $jobs := include "serai.jobs" . | splitList "," }}
{{- $roles := dict }}
{{- range include "serai.grants" . | fromYamlArray }}
{{- if or (not .job) (and (has .job $jobs) (not (dig .job "roles" "" $.Values.routes))) }}
{{- $name := print (list "serai" .job | compact | join "-") (.suffix | default "") }}
{{- $key := print $name "/" (.namespace | default "") }}
{{- $rules := concat (dig $key "rules" list $roles) (.rules | default list) | uniq }}
{{- $_ := set $roles $key (set (set . "name" $name) "rules" $rules) }}
{{- end }}
{{- end }}

{{- range $roles }}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
{{- $metadata := pick . "name" }}
{{- with .namespace }}{{ $_ := set $metadata "namespace" . }}{{ end }}
{{- $_ := set $metadata "labels" (dict "app.kubernetes.io/name" "serai") }}
{{- with .job }}{{ $_ := set $metadata.labels "serai.dev/job" . }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
{{- if .aggregates }}
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: {serai.dev/aggregate-to-{{ .job }}: "true"}
{{- else }}
rules:
  {{- range .rules }}
  - {{ toJson . }}
  {{- end }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ quote .name }}}
subjects:
  - {kind: ServiceAccount, namespace: {{ quote $.Release.Namespace }}, name: serai}
{{- end }}

{{- with .Values.policyKinds }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "serai-topology:policy-kinds"
  labels: {app.kubernetes.io/name: serai, serai.dev/job: topology, serai.dev/aggregate-to-topology: "true", serai.dev/aggregate-to-guard: "true"}
rules:
  {{- range . }}
  {{- $crd := splitn "." 2 . }}
  - {apiGroups: [{{ quote $crd._1 }}], resources: [{{ quote $crd._0 }}], verbs: [list, watch]}
  {{- end }}
{{- end }}
