object: {spec: {version: v2.6, profiles: [small]}}
patches:
  - add /spec/gateways {"openshiftRoute":{"enabled":false}}
---
object: {spec: {version: v2.10, profiles: [small]}}
patches:
  - add /spec/gateways {"openshiftRoute":{"enabled":false}}
---
object: {spec: {version: v3.0, profiles: [small]}}
patches:
  - add /spec/gateways {"openshiftRoute":{"enabled":false}}
