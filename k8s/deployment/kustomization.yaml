# Serai as a plain Deployment. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
  - deployment.yaml
images:
  - {name: serai, newName: serai, newTag: 0.1.0} # where you pushed it
