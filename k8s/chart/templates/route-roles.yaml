{{- /* The roles that users give with their routes. They are parsed and checked, never evaluated. */}}
{{- range $job, $route := .Values.routes }}
{{- $parts := empty $.Values.userClusterSecret | ternary "home,user" "home" }}
{{- $remedy := printf "give the output of `serai routes rbac DIR --jobs %s --only %s --operator-namespace %s`" $job $parts $.Release.Namespace }}
{{- range regexSplit "(?m)^---.*$" ($route.roles | default "") -1 }}
{{- with fromYaml . }}
{{- if .Error }}
{{- fail (printf "routes.%s.roles is not YAML (%s); %s" $job .Error $remedy) }}
{{- else if not (has .kind (list "Role" "RoleBinding" "ClusterRole" "ClusterRoleBinding")) }}
{{- fail (printf "routes.%s.roles holds something that is no role or binding; %s" $job $remedy) }}
{{- else if ne (dig "metadata" "labels" "serai.dev/job" "" .) $job }}
{{- fail (printf "routes.%s.roles holds the %s %s, which lacks the label serai.dev/job: %s; %s" $job .kind (dig "metadata" "name" "" .) $job $remedy) }}
{{- end }}
{{- range .subjects }}
{{- if ne (toString .namespace) $.Release.Namespace }}
{{- fail (printf "routes.%s.roles is for a Serai in the namespace %v; %s" $job .namespace $remedy) }}
{{- end }}
{{- end }}
---
{{ toYaml . }}
{{- end }}
{{- end }}
{{- end }}
