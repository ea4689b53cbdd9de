# From `serai routes rbac`, which reads the routes' cluster: endpoints.
# It cannot tell what a camel-kubernetes producer needs: add those rules yourself.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: serai-fleet-sync
  labels: {app.kubernetes.io/name: serai, serai.dev/job: fleet-sync}
rules:
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [constraintsets.serai.dev]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: serai-fleet-sync
  labels: {app.kubernetes.io/name: serai, serai.dev/job: fleet-sync}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: serai-fleet-sync}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: argocd
  name: serai-fleet-sync
  labels: {app.kubernetes.io/name: serai, serai.dev/job: fleet-sync}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: argocd
  name: serai-fleet-sync
  labels: {app.kubernetes.io/name: serai, serai.dev/job: fleet-sync}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: serai-fleet-sync}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: serai-system
  name: serai-fleet-sync
  labels: {app.kubernetes.io/name: serai, serai.dev/job: fleet-sync}
rules:
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [get, create, update]
  - apiGroups: [serai.dev]
    resources: [constraintsets]
    verbs: [get, list, watch]
  - apiGroups: [serai.dev]
    resources: [constraintsets/status]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: serai-system
  name: serai-fleet-sync
  labels: {app.kubernetes.io/name: serai, serai.dev/job: fleet-sync}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: serai-fleet-sync}
subjects:
  - {kind: ServiceAccount, namespace: serai-system, name: serai}
