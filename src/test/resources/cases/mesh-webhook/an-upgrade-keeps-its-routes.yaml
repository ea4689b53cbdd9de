object: {spec: {version: v2.5, profiles: [small]}}
oldObject: {spec: {version: v2.4, profiles: [small]}}
patches: []
