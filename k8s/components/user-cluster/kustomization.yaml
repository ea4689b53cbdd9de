# Sends constraints to the cluster in the key `kubeconfig` of the Secret serai-user-cluster. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  # Those roles belong in that cluster now.
  - target: {group: rbac.authorization.k8s.io, name: ".*:user"}
    patch: |
      $patch: delete
      kind: Any
      metadata: {name: any}
  - target: {kind: Deployment, name: serai}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: USER_KUBECONFIG, value: /etc/serai/user-cluster/kubeconfig}
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: {name: user-cluster, mountPath: /etc/serai/user-cluster, readOnly: true}
      - op: add
        path: /spec/template/spec/volumes/-
        value: {name: user-cluster, secret: {secretName: serai-user-cluster}}
  - target: {kind: Integration, name: serai}
    patch: |
      - op: add
        path: /spec/traits/environment/vars/-
        value: USER_KUBECONFIG=/etc/serai/user-cluster/kubeconfig
      - op: add
        path: /spec/traits/mount/resources/-
        value: secret:serai-user-cluster@/etc/serai/user-cluster
