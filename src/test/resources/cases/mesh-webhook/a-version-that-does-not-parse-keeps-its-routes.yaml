object: {spec: {version: banana, profiles: []}}
patches:
  - add /spec/profiles ["default"]
---
object: {spec: {version: v2.5.1, profiles: []}}
patches:
  - add /spec/profiles ["default"]
---
object: {spec: {version: V2.5, profiles: [small]}}
patches: []
