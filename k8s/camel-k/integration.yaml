apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  namespace: serai-system
  name: serai
  labels: {app.kubernetes.io/name: serai}
spec:
  replicas: 2
  serviceAccountName: serai
  profile: Kubernetes # a Deployment, even where Knative is installed
  traits:
    container:
      image: serai
      expose: false
      ports: ["admin;8080", "webhook;8443"]
      requestCPU: 100m
      requestMemory: 256Mi
      limitCPU: "2" # Camel K would set 500m, which slows the start
      limitMemory: 512Mi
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
        - LEADER_ELECT=true
        - ROUTES=/etc/serai/routes
    camel:
      runtimeProvider: plain-quarkus # names spec.sources in a way that camel-main reads
    mount:
      hotReload: true # a change to the routes rolls the pods
      resources:
        - configmap:serai-routes@/etc/serai/routes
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
    # The base has the Service and the disruption budget, and finds the pods by this label.
    service:
      enabled: false
    owner:
      targetLabels: [app.kubernetes.io/name]
