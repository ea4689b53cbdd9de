{{- /* Not in crds/, which Helm neither upgrades nor leaves out. Each is kept, since deleting it deletes its objects. */}}
{{- if .Values.fleet.sources }}
{{- $crd := .Files.Get "files/crd.yaml" | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
{{ toYaml $crd }}
{{- end }}
{{- if .Values.jobs.guard }}
{{- $crd := .Files.Get "files/invariants.yaml" | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
---
{{ toYaml $crd }}
{{- end }}
