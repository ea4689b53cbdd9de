object: {spec: {version: v2.5}}
oldObject: {spec: {version: v2.5, profiles: [small]}}
patches:
  - add /spec/profiles ["default"]
---
api: v1
object: {spec: {version: v2.5}}
oldObject: {spec: {version: v2.5, template: small}}
patches:
  - add /spec/profiles ["default"]
