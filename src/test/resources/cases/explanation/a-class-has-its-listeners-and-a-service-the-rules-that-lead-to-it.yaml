explain: GatewayClass c
paths: [https g#https, api g#api]
---
given:
  WasmPlugin n/plugin: {targetRefs: [{name: g}]}
explain: Service n/s
paths: [api h#rule-1, https h#rule-1]
linked: [WasmPlugin n/plugin]
