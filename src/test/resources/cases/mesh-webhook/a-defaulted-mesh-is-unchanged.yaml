object: {spec: {version: v2.5, gateways: {openshiftRoute: {enabled: false}}, profiles: [default]}}
patches: []
