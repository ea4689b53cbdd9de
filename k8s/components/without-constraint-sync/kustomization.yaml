# Drops all that is labelled with the job, and lays an empty file over its routes.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {labelSelector: serai.dev/job=constraint-sync}
    patch: |
      $patch: delete
      kind: Any
      metadata: {name: any}
  - target: {kind: ConfigMap, name: serai-routes}
    patch: |
      - {op: add, path: /data/constraint-sync.camel.yaml, value: "[]"}
