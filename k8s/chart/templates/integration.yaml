{{- if eq .Values.workload "Integration" }}
{{- range list "volumes" "volumeMounts" "affinity" "tolerations" "priorityClassName" }}
{{- if get $.Values . }}{{ fail (printf "%s is for the workload Deployment only; remove it" .) }}{{ end }}
{{- end }}
{{- $labels := include "serai.podLabels" . | fromJson }}
{{- $annotations := deepCopy (.Values.podAnnotations | default dict) }}
{{- with .Values.camelK.operatorId }}{{ $_ := set $annotations "camel.apache.org/operator.id" . }}{{ end }}
apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  namespace: {{ quote .Release.Namespace }}
  name: serai
  labels: {{ toJson $labels }}
  {{- with $annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  replicas: {{ int .Values.replicas }}
  serviceAccountName: serai
  profile: Kubernetes # a Deployment, even where Knative is installed
  traits:
    container:
      image: {{ include "serai.image" . }}
      expose: false
      ports: ["admin;8080", "webhook;8443"]
      {{- with .Values.resources }}
      requestCPU: {{ dig "requests" "cpu" "100m" . | quote }}
      requestMemory: {{ include "serai.text" (dig "requests" "memory" "256Mi" .) | quote }}
      limitCPU: {{ dig "limits" "cpu" "2" . | quote }} # Camel K would set 500m, which slows the start
      limitMemory: {{ include "serai.text" (dig "limits" "memory" "512Mi" .) | quote }}
      {{- end }}
      runAsNonRoot: true
      runAsUser: 65532
      seccompProfileType: RuntimeDefault
      allowPrivilegeEscalation: false
      capabilitiesDrop: [ALL]
    security-context:
      runAsNonRoot: true
      runAsUser: 65532 # no trait sets the group, which comes from the image's /etc/passwd
      seccompProfileType: RuntimeDefault
    environment:
      vars:
        {{- range $name, $value := include "serai.environment" . | fromJson }}
        - {{ print $name "=" $value | toJson }}
        {{- end }}
        {{- range .Values.env }}
        {{- $secret := dig "valueFrom" "secretKeyRef" nil . }}
        {{- $map := dig "valueFrom" "configMapKeyRef" nil . }}
        {{- if or $secret $map }}
        - {{ printf "%s=%s:%s/%s" .name (empty $secret | ternary "configmap" "secret") (or $secret $map).name (or $secret $map).key | toJson }}
        {{- else if .valueFrom }}
        {{- fail (printf "env has %s from a field, which is for the workload Deployment only; give it a value" .name) }}
        {{- else }}
        - {{ print .name "=" (include "serai.text" (hasKey . "value" | ternary .value "")) | toJson }}
        {{- end }}
        {{- end }}
    camel:
      runtimeProvider: plain-quarkus # names spec.sources in a way that camel-main reads
    mount:
      hotReload: true # a change to the routes rolls the pods
      resources:
        - configmap:serai-routes@/etc/serai/routes
        {{- with .Values.userClusterSecret }}
        - secret:{{ . }}@/etc/serai/user-cluster
        {{- end }}
    # An old pod goes only once a new one is ready, which one with a bad route never is.
    deployment:
      strategy: RollingUpdate
      rollingUpdateMaxUnavailable: 0
      rollingUpdateMaxSurge: 1
      progressDeadlineSeconds: 300
    health:
      enabled: true
      startupProbeEnabled: true
      startupProbe: /observe/health/live
      startupPort: 8080
      startupPeriod: 2
      startupFailureThreshold: 60
      livenessProbeEnabled: true
      livenessProbe: /observe/health/live
      livenessPort: 8080
      livenessTimeout: 5
      readinessProbeEnabled: true
      readinessProbe: /observe/health/ready
      readinessPort: 8080
      readinessPeriod: 5
      readinessTimeout: 5
    # The chart has the Service and the disruption budget, which find the pods by this label.
    service:
      enabled: false
    owner:
      targetLabels: {{ keys $labels | sortAlpha | toJson }}
      {{- with .Values.podAnnotations }}
      targetAnnotations: {{ keys . | sortAlpha | toJson }}
      {{- end }}
    {{- with .Values.image.pullSecret }}
    pull-secret: {secretName: {{ quote . }}}
    {{- end }}
    {{- with .Values.nodeSelector }}
    affinity:
      enabled: true
      nodeAffinityLabels:
        {{- range $label, $value := . }}
        - {{ print $label "=" $value | toJson }}
        {{- end }}
    {{- end }}
{{- end }}
