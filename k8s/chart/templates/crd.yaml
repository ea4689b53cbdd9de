{{- /* Not in crds/, which Helm neither upgrades nor leaves out. It is kept, since deleting it deletes every ConstraintSet. */}}
{{- if .Values.fleet.sources }}
{{- $crd := .Files.Get "files/crd.yaml" | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
{{ toYaml $crd }}
{{- end }}
