object: {metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {}}
oldObject: {spec: {version: v2.4}}
patches: []
---
api: v1
object: {metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {}}
oldObject: {spec: {version: v2.4}}
patches: []
