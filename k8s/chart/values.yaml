image:
  repository: serai # where you pushed it
  tag: "" # the chart's appVersion
  pullSecret: ""

# Deployment, or Integration for Camel K.
workload: Deployment
camelK:
  operatorId: "" # needed unless the operator is called camel-k

# Each job brings its roles. Their routes are those in the image.
jobs:
  topology: true
  gateway-class: false
  tls-policy: false
  constraint-sync: false
  mesh-webhook: false # fails closed: while no pod is ready, no mesh can be written
  guard: false # installs the Invariant CRD, and fails closed: while no pod is ready, no route or policy can be written

# Any source runs the job fleet-sync and installs the ConstraintSet CRD.
fleet:
  sources: [] # of argocd, capi, kubermatic and secrets
  namespace: "" # each source's own

# Settings of Serai and of your routes, such as {controller-name: example.com/gateway}.
settings: {}

# Route files by base name. One that is named as a job replaces that job's.
#   hello:
#     text: ...    the route file
#     roles: ...   what `serai routes rbac` prints for it
#     webhook: [{path: /hello, rules: [...], validating: true}]   one for each route that admits
routes: {}

# The texts of Kamelets and of catalogue files, by base name.
kamelets: {}
catalogues: {}

# Further CRDs whose objects the topology may read, such as loginpolicies.acme.example.
policyKinds: []

# A Secret whose key `kubeconfig` names the cluster that constraints go to.
userClusterSecret: ""

# Log each write and send none. No webhook is registered.
dryRun: false

# false runs the admission routes without sending the API server to them.
registerWebhooks: true

# Both need the Prometheus Operator's CRDs.
monitoring:
  podMonitor: false
  alerts: false
  labels: {} # those that your Prometheus selects by

replicas: 2
resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 512Mi}
nodeSelector: {}

# What a cloud's workload identity asks for, among other things.
serviceAccount:
  annotations: {}
podLabels: {}
podAnnotations: {}
env: [] # as in a container

# For a Deployment only, each as in a pod or a container.
volumes: []
volumeMounts: []
affinity: {}
tolerations: []
priorityClassName: ""
