# Runs fleet-sync for the clusters that Argo CD lists. For another source, see docs/fleet.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - crd.yaml
  - roles.yaml # ./serai routes rbac --fleet argocd --jobs fleet-sync --only home
patches:
  - target: {kind: Deployment, name: serai}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: FLEET, value: argocd}
  - target: {kind: Integration, name: serai}
    patch: |
      - op: add
        path: /spec/traits/environment/vars/-
        value: FLEET=argocd
