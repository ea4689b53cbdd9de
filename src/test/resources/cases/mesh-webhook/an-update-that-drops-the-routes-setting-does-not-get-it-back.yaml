object: {spec: {version: v2.5, profiles: [small]}}
oldObject: {spec: {version: v2.5, profiles: [small], gateways: {openshiftRoute: {enabled: false}}}}
patches: []
