given:
  Issuer n/ca: {}
  Issuer other/far: {}
  ClusterIssuer ca: {}
  TLSPolicy n/blank: {targetRef: {name: g}, issuerRef: {name: ca, kind: ""}}
  TLSPolicy n/cluster: {targetRef: {name: g}, issuerRef: {name: ca, kind: ClusterIssuer}}
  TLSPolicy n/far: {targetRef: {name: g}, issuerRef: {name: far}}
edges:
  - TLSPolicy n/blank -> Issuer n/ca
  - TLSPolicy n/cluster -> ClusterIssuer ca
findings:
  - warning TargetNotFound TLSPolicy n/blank
  - warning TargetNotFound TLSPolicy n/cluster
  - "warning IssuerNotFound TLSPolicy n/far: Issuer n/far was not found; create it, or correct issuerRef"
  - warning TargetNotFound TLSPolicy n/far
