object: {spec: {version: v2.5, profiles: [small], gateways: {openshiftRoute: {enabled: true}}}}
patches: []
---
object: {spec: {version: v2.5, profiles: [small], gateways: {openshiftRoute: {enabled: false}}}}
patches: []
