{{- if eq .Values.workload "Deployment" }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "serai.metadata" . | nindent 2 }}
spec:
  replicas: {{ int .Values.replicas }}
  selector:
    matchLabels: {app.kubernetes.io/name: serai}
  # An old pod goes only once a new one is ready, which one with a bad route never is.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  progressDeadlineSeconds: 300
  template:
    metadata:
      labels: {{ include "serai.podLabels" . }}
      # A changed file rolls the pods, so that `helm upgrade --wait` fails if it is broken.
      annotations: {{ merge (dict "serai.dev/files" (include "serai.files" . | sha256sum)) (.Values.podAnnotations | default dict) | toJson }}
    spec:
      {{- with .Values.image.pullSecret }}
      imagePullSecrets: [{name: {{ quote . }}}]
      {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector: {{ toJson . }}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations: {{ toJson . }}
      {{- end }}
      {{- with .Values.affinity }}
      affinity: {{ toJson . }}
      {{- end }}
      {{- with .Values.priorityClassName }}
      priorityClassName: {{ quote . }}
      {{- end }}
      serviceAccountName: serai
      # A Service named webhook would otherwise set WEBHOOK_PORT.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: serai}
      containers:
        - name: serai
          image: {{ include "serai.image" . }}
          env:
            {{- range $name, $value := include "serai.environment" . | fromJson }}
            - {name: {{ quote $name }}, value: {{ toJson $value }}}
            {{- end }}
            {{- range .Values.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: admin, containerPort: 8080}
            - {name: webhook, containerPort: 8443}
          startupProbe:
            httpGet: {path: /observe/health/live, port: 8080}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /observe/health/live, port: 8080}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /observe/health/ready, port: 8080}
            periodSeconds: 5
            timeoutSeconds: 5
          # Time for every node to stop sending new connections here. Serai itself ends those that are open.
          lifecycle:
            preStop:
              sleep: {seconds: 3}
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: routes, mountPath: /etc/serai/routes, readOnly: true}
            {{- if .Values.userClusterSecret }}
            - {name: user-cluster, mountPath: /etc/serai/user-cluster, readOnly: true}
            {{- end }}
            {{- range .Values.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: routes
          configMap: {name: serai-routes}
        {{- with .Values.userClusterSecret }}
        - name: user-cluster
          secret: {secretName: {{ quote . }}}
        {{- end }}
        {{- range .Values.volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
