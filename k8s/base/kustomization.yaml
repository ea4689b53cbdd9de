# All but the pods. There is no `namespace:` here, because one Role belongs in `default`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - account.yaml
  - roles.yaml # ./serai routes rbac routes > k8s/base/roles.yaml
  - service.yaml
  - webhook.yaml
  - ../../routes
