api: v3
object: {spec: {}}
refusal: API version "v3" is unknown
---
object: {spec: {profiles: default}}
refusal: spec.profiles must be a list, but is a string
---
object: {spec: {version: v2.5}}
oldObject: {spec: {version: 2.4}}
refusal: "the stored object cannot be read: spec.version must be a string"
---
refusal: request.object must be a ServiceMeshControlPlane
