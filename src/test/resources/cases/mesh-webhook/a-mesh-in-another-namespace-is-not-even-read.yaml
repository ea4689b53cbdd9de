namespace: elsewhere
object: {spec: {}}
patches: []
---
namespace: elsewhere
api: v1
object: {spec: {}}
patches: []
---
namespace: elsewhere
api: v3
object: {spec: {profiles: default}}
patches: []
