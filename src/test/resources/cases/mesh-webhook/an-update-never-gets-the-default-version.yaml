object: {spec: {profiles: [small]}}
oldObject: {spec: {}}
patches: []
---
api: v1
object: {spec: {profiles: [small]}}
oldObject: {spec: {version: ""}}
patches: []
---
object: {spec: {profiles: [small]}}
oldObject: {spec: {version: InvalidVersion}}
patches: []
