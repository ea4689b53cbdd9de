# For a first install beside the controllers that Serai would replace. See docs/take-over.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  # A dry run fills in no caBundle, so the webhook would block every mesh.
  - target: {kind: MutatingWebhookConfiguration, name: serai-mesh-webhook}
    patch: |
      $patch: delete
      kind: Any
      metadata: {name: any}
  - target: {kind: Deployment, name: serai}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/env/-, value: {name: DRY_RUN, value: "true"}}
  - target: {kind: Integration, name: serai}
    patch: |
      - {op: add, path: /spec/traits/environment/vars/-, value: DRY_RUN=true}
