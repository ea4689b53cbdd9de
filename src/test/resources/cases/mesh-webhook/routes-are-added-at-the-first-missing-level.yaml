object: {spec: {version: v2.5, profiles: [small], gateways: {ingress: {enabled: false}}}}
patches:
  - add /spec/gateways/openshiftRoute {"enabled":false}
---
object: {spec: {version: v2.5, profiles: [small], gateways: {ingress: {enabled: false}, openshiftRoute: {}}}}
patches:
  - add /spec/gateways/openshiftRoute/enabled false
---
object: {spec: {version: v2.5, profiles: [small], gateways: null}}
patches:
  - add /spec/gateways {"openshiftRoute":{"enabled":false}}
