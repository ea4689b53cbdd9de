# From `serai routes rbac`, which reads the routes' cluster: endpoints.
# It cannot tell what a camel-kubernetes producer needs: add those rules yourself.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: serai
  labels: {app.kubernetes.io/name: serai}
rules:
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [serai-system]
    verbs: [get]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: serai
  labels: {app.kubernetes.io/name: serai}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: serai}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: serai-system
  name: serai
  labels: {app.kubernetes.io/name: serai}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [serai-webhook]
    verbs: [get, list, watch, patch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [serai]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: serai-system
  name: serai
  labels: {app.kubernetes.io/name: serai}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: serai}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: serai-topology
  labels: {app.kubernetes.io/name: serai, serai.dev/job: topology}
rules:
  - apiGroups: [""]
    resources: [namespaces, services]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [deployments, statefulsets]
    verbs: [list, watch]
  - apiGroups: [cert-manager.io]
    resources: [certificates, clusterissuers, issuers]
    verbs: [list, watch]
  - apiGroups: [configuration.konghq.com]
    resources: [kongclusterplugins, kongconsumergroups, kongconsumers, kongplugins]
    verbs: [list, watch]
  - apiGroups: [extensions.istio.io]
    resources: [trafficextensions, wasmplugins]
    verbs: [list, watch]
  - apiGroups: [gateway.envoyproxy.io]
    resources:
      - backends
      - backendtrafficpolicies
      - clienttrafficpolicies
      - envoyextensionpolicies
      - envoypatchpolicies
      - envoyproxies
      - httproutefilters
      - securitypolicies
    verbs: [list, watch]
  - apiGroups: [gateway.flomesh.io]
    resources: [gatewaytlspolicies]
    verbs: [list, watch]
  - apiGroups: [gateway.kgateway.dev]
    resources: [gatewayextensions, trafficpolicies]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources:
      - backendtlspolicies
      - gatewayclasses
      - gateways
      - grpcroutes
      - httproutes
      - listenersets
      - referencegrants
      - tcproutes
      - tlsroutes
      - udproutes
    verbs: [list, watch]
  - apiGroups: [gateway.nginx.org]
    resources:
      - authenticationfilters
      - clientsettingspolicies
      - observabilitypolicies
      - proxysettingspolicies
      - ratelimitpolicies
      - snippetspolicies
      - upstreamsettingspolicies
      - wafpolicies
    verbs: [list, watch]
  - apiGroups: [kuadrant.io]
    resources:
      - authpolicies
      - dnspolicies
      - kuadrants
      - ratelimitpolicies
      - tlspolicies
      - tokenratelimitpolicies
    verbs: [list, watch]
  - apiGroups: [limitador.kuadrant.io]
    resources: [limitadors]
    verbs: [list, watch]
  - apiGroups: [networking.gke.io]
    resources: [gcpbackendpolicies, gcpgatewaypolicies, healthcheckpolicies]
    verbs: [list, watch]
  - apiGroups: [networking.istio.io]
    resources: [destinationrules, envoyfilters, gateways, virtualservices]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingressclasses, ingresses]
    verbs: [list, watch]
  - apiGroups: [security.istio.io]
    resources: [authorizationpolicies, requestauthentications]
    verbs: [list, watch]
  - apiGroups: [serai.dev]
    resources: [invariants]
    verbs: [list, watch]
  - apiGroups: [telemetry.istio.io]
    resources: [telemetries]
    verbs: [list, watch]
  - apiGroups: [traefik.io]
    resources: [ingressroutes, middlewares, tlsoptions]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: serai-topology
  labels: {app.kubernetes.io/name: serai, serai.dev/job: topology}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: serai-topology}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: serai-system
  name: serai-topology
  labels: {app.kubernetes.io/name: serai, serai.dev/job: topology}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [get, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: serai-system
  name: serai-topology
  labels: {app.kubernetes.io/name: serai, serai.dev/job: topology}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: serai-topology}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "serai-topology:more-kinds"
  labels: {app.kubernetes.io/name: serai, serai.dev/job: topology}
# To let the job read a further kind, give a ClusterRole with list and watch on it this label.
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: {serai.dev/aggregate-to-topology: "true"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: "serai-topology:more-kinds"
  labels: {app.kubernetes.io/name: serai, serai.dev/job: topology}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "serai-topology:more-kinds"}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: serai-gateway-class
  labels: {app.kubernetes.io/name: serai, serai.dev/job: gateway-class}
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [gatewayclasses.gateway.networking.k8s.io]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gatewayclasses]
    verbs: [get, list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gatewayclasses/status]
    verbs: [patch]
  - apiGroups: [projectcontour.io]
    resources: [contourdeployments]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: serai-gateway-class
  labels: {app.kubernetes.io/name: serai, serai.dev/job: gateway-class}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: serai-gateway-class}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: default
  name: serai-gateway-class
  labels: {app.kubernetes.io/name: serai, serai.dev/job: gateway-class}
rules:
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [get, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: default
  name: serai-gateway-class
  labels: {app.kubernetes.io/name: serai, serai.dev/job: gateway-class}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: serai-gateway-class}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: serai-tls-policy
  labels: {app.kubernetes.io/name: serai, serai.dev/job: tls-policy}
rules:
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [get, create, update]
  - apiGroups: [gateway.flomesh.io]
    resources: [gatewaytlspolicies]
    verbs: [get, list, watch]
  - apiGroups: [gateway.flomesh.io]
    resources: [gatewaytlspolicies/status]
    verbs: [patch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gateways, referencegrants]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: serai-tls-policy
  labels: {app.kubernetes.io/name: serai, serai.dev/job: tls-policy}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: serai-tls-policy}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: serai-system
  name: serai-tls-policy
  labels: {app.kubernetes.io/name: serai, serai.dev/job: tls-policy}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: serai-system
  name: serai-tls-policy
  labels: {app.kubernetes.io/name: serai, serai.dev/job: tls-policy}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: serai-tls-policy}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: serai-system
  name: serai-constraint-sync
  labels: {app.kubernetes.io/name: serai, serai.dev/job: constraint-sync}
rules:
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [get, create, update]
  - apiGroups: [kubermatic.k8c.io]
    resources: [constraints]
    verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: serai-system
  name: serai-constraint-sync
  labels: {app.kubernetes.io/name: serai, serai.dev/job: constraint-sync}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: serai-constraint-sync}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: serai-mesh-webhook
  labels: {app.kubernetes.io/name: serai, serai.dev/job: mesh-webhook}
rules:
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    resourceNames: [serai-mesh-webhook]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: serai-mesh-webhook
  labels: {app.kubernetes.io/name: serai, serai.dev/job: mesh-webhook}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: serai-mesh-webhook}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
# The user cluster: the one of --user-kubeconfig, or else the same one.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "serai-constraint-sync:user"
  labels: {app.kubernetes.io/name: serai, serai.dev/job: constraint-sync}
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch]
  - apiGroups: [constraints.gatekeeper.sh]
    resources: ["*"]
    verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: "serai-constraint-sync:user"
  labels: {app.kubernetes.io/name: serai, serai.dev/job: constraint-sync}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "serai-constraint-sync:user"}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
