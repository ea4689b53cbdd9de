api: v1
object: {spec: {}}
patches:
  - add /spec/version "v1.1"
  - add /spec/profiles ["default"]
