apiVersion: apps/v1
kind: Deployment
metadata:
  namespace: serai-system
  name: serai
  labels: {app.kubernetes.io/name: serai}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: serai}
  # An old pod goes only once a new one is ready, which one with a bad route never is.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  progressDeadlineSeconds: 300
  template:
    metadata:
      labels: {app.kubernetes.io/name: serai}
    spec:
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
          image: serai
          env:
            - {name: LEADER_ELECT, value: "true"}
            - {name: ROUTES, value: /etc/serai/routes}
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
          # The request covers 10,000 routes and the limit 50,000: see docs/performance.md.
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: routes, mountPath: /etc/serai/routes, readOnly: true}
      volumes:
        - name: routes
          configMap: {name: serai-routes}
