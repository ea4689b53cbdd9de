# The constraint-sync job copies this to Gatekeeper, as a K8sRequiredLabels of the same name.
apiVersion: kubermatic.k8c.io/v1
kind: Constraint
metadata:
  name: must-have-owner
  namespace: serai-system
spec:
  constraintType: K8sRequiredLabels
  enforcementAction: warn
  match:
    kinds:
      - apiGroups: [apps]
        kinds: [Deployment]
    namespaces: [shop]
  parameters:
    labels:
      - key: owner
