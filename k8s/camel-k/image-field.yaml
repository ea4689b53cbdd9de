# Tells kustomize where an Integration names its image.
images:
  - {kind: Integration, path: spec/traits/container/image}
