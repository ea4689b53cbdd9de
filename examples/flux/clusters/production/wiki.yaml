apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: wiki, namespace: flux-system}
spec:
  interval: 10m
  path: ./apps/wiki
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  targetNamespace: apps
  components: [../../components/login]
  postBuild:
    substitute: {APP: wiki}
    substituteFrom: [{kind: ConfigMap, name: settings}]
