api: v1
object: {spec: {version: v2.5, template: default}}
patches: []
---
object: {spec: {version: v2.4, template: default}}
patches:
  - add /spec/profiles ["default"]
