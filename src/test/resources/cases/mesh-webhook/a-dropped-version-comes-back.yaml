object: {spec: {profiles: [small]}}
oldObject: {spec: {version: v2.0}}
patches:
  - add /spec/version "v2.0"
---
api: v1
object: {spec: {version: "", profiles: [small]}}
oldObject: {spec: {version: v2.0}}
patches:
  - add /spec/version "v2.0"
---
object: {spec: {profiles: [small]}}
oldObject: {spec: {version: banana}}
patches:
  - add /spec/version "banana"
