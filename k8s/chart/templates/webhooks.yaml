{{- $jobs := dict }}
{{- if get .Values.jobs "mesh-webhook" }}
{{- $meshes := dict "apiGroups" (list "maistra.io") "apiVersions" (list "v1" "v2") "resources" (list "servicemeshcontrolplanes")
      "operations" (list "CREATE" "UPDATE") "scope" "Namespaced" }}
{{- $_ := set $jobs "mesh-webhook" (list (dict "path" "/mutate-smcp" "rules" (list $meshes))) }}
{{- end }}
{{- if .Values.jobs.guard }}
{{- /* What the job reads, but for Services, Deployments and the like: too much would wait for Serai, and the status catches them. */}}
{{- $rules := list (dict "apiGroups" (list "") "apiVersions" (list "v1") "resources" (list "namespaces") "operations" (list "UPDATE")) }}
{{- $each := dict "apiVersions" (list "*") "operations" (list "CREATE" "UPDATE" "DELETE") }}
{{- range include "serai.grants" . | fromYamlArray }}
{{- if and (eq (.job | default "") "topology") (not .namespace) }}
{{- range .rules }}
{{- if not (has (first .apiGroups) (list "" "apps" "apiextensions.k8s.io" "cert-manager.io" "limitador.kuadrant.io")) }}
{{- $rules = append $rules (merge (pick . "apiGroups" "resources") $each) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- range .Values.policyKinds }}
{{- $crd := splitn "." 2 . }}
{{- $rules = append $rules (merge (dict "apiGroups" (list $crd._1) "resources" (list $crd._0)) $each) }}
{{- end }}
{{- $_ := set $jobs "guard" (list (dict "path" "/guard" "validating" true "rules" $rules)) }}
{{- end }}
{{- range $job, $route := .Values.routes }}
{{- with $route.webhook }}
{{- if not (or $route.roles (hasKey $.Values.jobs $job)) }}
{{- fail (printf "routes.%s.webhook needs routes.%s.roles, which let Serai fill in its caBundle" $job $job) }}
{{- end }}
{{- $_ := set $jobs $job (kindIs "slice" . | ternary . (list .)) }}
{{- end }}
{{- end }}

{{- /* A dry run fills in no caBundle, so a webhook would block all that it is asked about. */}}
{{- if and .Values.registerWebhooks (not .Values.dryRun) }}
{{- range $job, $all := $jobs }}
{{- $mesh := eq $job "mesh-webhook" }}
{{- $only := and $mesh (include "serai.setting" (list $ "mesh-namespace")) }}
{{- range $validating := list false true }}
{{- $webhooks := list }}
{{- range $all }}
{{- if eq (.validating | default false) $validating }}{{ $webhooks = append $webhooks . }}{{ end }}
{{- end }}
{{- if $webhooks }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $validating | ternary "Validating" "Mutating" }}WebhookConfiguration
metadata:
  name: serai-{{ $job }}
  labels:
    app.kubernetes.io/name: serai
    serai.dev/job: {{ quote $job }}
    serai.dev/inject-ca: {{ quote $.Release.Namespace }} # Serai fills in caBundle, and Helm leaves it alone
webhooks:
  {{- range $index, $_ := $webhooks }}
  - name: {{ $mesh | ternary "smcp" $job }}{{ if $index }}-{{ add1 $index }}{{ end }}.{{ $validating | ternary "validation" "mutation" }}.serai.dev
    clientConfig:
      service: {namespace: {{ quote $.Release.Namespace }}, name: serai, port: 443, path: {{ toJson .path }}}
    rules:
      {{- toYaml .rules | nindent 6 }}
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          {{- if $only }}
          operator: In
          values: [{{ toJson $only }}]
          {{- else }}
          operator: NotIn
          values: [kube-system, {{ quote $.Release.Namespace }}]
          {{- end }}
    failurePolicy: {{ .failurePolicy | default "Fail" }}
    sideEffects: {{ hasKey $.Values.routes $job | ternary "NoneOnDryRun" "None" }}
    timeoutSeconds: 10
    admissionReviewVersions: [v1, v1beta1]
  {{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
