object: {spec: {version: v2.4, profiles: [small]}}
patches: []
---
object: {spec: {version: v1.9, profiles: [small]}}
patches: []
