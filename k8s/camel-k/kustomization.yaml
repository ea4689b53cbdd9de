# Serai as a Camel K Integration. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
  - integration.yaml
images:
  - {name: serai, newName: serai, newTag: 0.1.0} # where you pushed it
configurations:
  - image-field.yaml
