{{/* Names are fixed, as in the kustomize installs: Serai's certificate names the Service `serai`. */}}
{{- define "serai.metadata" -}}
namespace: {{ quote .Release.Namespace }}
name: serai
labels: {app.kubernetes.io/name: serai}
{{- end }}

{{- define "serai.image" -}}
{{ printf "%s:%s" .Values.image.repository (include "serai.text" .Values.image.tag | default .Chart.AppVersion) | quote }}
{{- end }}

{{/* A scalar as it was typed. Helm would print 1000000 as 1e+06. */}}
{{- define "serai.text" -}}
{{ kindIs "string" . | ternary . (toJson .) }}
{{- end }}

{{/* The environment variable of a setting. */}}
{{- define "serai.variable" -}}
{{ . | upper | replace "-" "_" | replace "." "_" }}
{{- end }}

{{/* Takes the root and a key. Finds the setting however it is spelt, as Serai would. */}}
{{- define "serai.setting" -}}
{{- $wanted := include "serai.variable" (last .) }}
{{- range $key, $value := (first .).Values.settings }}
{{- if and (eq (include "serai.variable" $key) $wanted) (not (kindIs "invalid" $value)) }}{{ include "serai.text" $value | trim }}{{ end }}
{{- end }}
{{- end }}

{{/* The base names of the route files to run, with commas. */}}
{{- define "serai.jobs" -}}
{{- $jobs := list }}
{{- range $job, $on := .Values.jobs }}
{{- if $on }}{{ $jobs = append $jobs $job }}{{ end }}
{{- end }}
{{- if .Values.fleet.sources }}{{ $jobs = append $jobs "fleet-sync" }}{{ end }}
{{- range $job, $_ := .Values.routes }}
{{- if not (or (hasKey $.Values.jobs $job) (eq $job "fleet-sync")) }}
{{- $jobs = append $jobs $job }}
{{- else if not (has $job $jobs) }}
{{- fail (printf "routes.%s replaces the routes of a job that is off; turn the job on, or remove the route" $job) }}
{{- end }}
{{- end }}
{{- /* Serai would take an empty list for all jobs. */}}
{{- join "," $jobs | required "No job is on; turn on one of jobs, or give fleet.sources or routes" }}
{{- end }}

{{/* The pods' variables, as a JSON object. */}}
{{- define "serai.environment" -}}
{{- $env := dict "LEADER_ELECT" "true" "ROUTES" "/etc/serai/routes" "JOBS" (include "serai.jobs" .) }}
{{- with .Values.fleet.sources }}{{ $_ := set $env "FLEET" (join "," .) }}{{ end }}
{{- with .Values.fleet.namespace }}{{ $_ := set $env "FLEET_NAMESPACE" . }}{{ end }}
{{- if .Values.userClusterSecret }}{{ $_ := set $env "USER_KUBECONFIG" "/etc/serai/user-cluster/kubeconfig" }}{{ end }}
{{- if .Values.dryRun }}{{ $_ := set $env "DRY_RUN" "true" }}{{ end }}
{{- $values := dict "JOBS" "jobs" "ROUTES" "routes" "FLEET" "fleet.sources" "FLEET_NAMESPACE" "fleet.namespace"
      "USER_KUBECONFIG" "userClusterSecret" "DRY_RUN" "dryRun" }}
{{- $fixed := list "LEADER_ELECT" "OPERATOR_NAMESPACE" "BIND" "ADMIN_PORT" "WEBHOOK_PORT" "WEBHOOK_CERT_DIR" }}
{{- range $key, $value := .Values.settings }}
{{- if kindIs "invalid" $value }}{{ continue }}{{ end }}
{{- $name := include "serai.variable" $key }}
{{- if hasKey $values $name }}
{{- fail (printf "settings.%s is set by the chart; use the value %s" $key (get $values $name)) }}
{{- else if has $name $fixed }}
{{- fail (printf "settings.%s is fixed by the chart; remove it" $key) }}
{{- else if hasKey $env $name }}
{{- fail (printf "settings.%s is given twice, in different spellings; remove one" $key) }}
{{- end }}
{{- /* Kubernetes would expand $(NAME). */}}
{{- $_ := set $env $name (include "serai.text" $value | replace "$" "$$") }}
{{- end }}
{{- range .Values.env }}
{{- if or (hasKey $env .name) (hasKey $values .name) (has .name $fixed) }}
{{- fail (printf "env has %s, which the chart or settings set; remove it" .name) }}
{{- end }}
{{- end }}
{{- toJson $env }}
{{- end }}

{{/* The pods' labels, as a JSON object. The chart's own wins, since the Service finds them by it. */}}
{{- define "serai.podLabels" -}}
{{ merge (dict "app.kubernetes.io/name" "serai") (.Values.podLabels | default dict) | toJson }}
{{- end }}

{{/* The files of the ConfigMap, as a JSON object. */}}
{{- define "serai.files" -}}
{{- $files := dict }}
{{- range $name, $route := .Values.routes }}{{ $_ := set $files (print $name ".camel.yaml") $route.text }}{{ end }}
{{- range $name, $text := .Values.kamelets }}{{ $_ := set $files (print $name ".kamelet.yaml") $text }}{{ end }}
{{- range $name, $text := .Values.catalogues }}{{ $_ := set $files (print $name ".catalogue.yaml") $text }}{{ end }}
{{- toJson $files }}
{{- end }}
