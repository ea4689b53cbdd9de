given:
  AuthPolicy n/G:
    targetRef: {kind: Gateway, name: g}
    overrides: {strategy: merge, rules: {authentication: {x: JWT}, response: {unauthorized: U1}}}
  AuthPolicy n/H:
    targetRef: {kind: HTTPRoute, name: h}
    patterns: {x: P}
    rules:
      authentication: {x: key}
      authorization: {x: OPA}
      metadata: {x: M}
      callbacks: {x: C}
      response: {unauthenticated: U2, success: {headers: {x: S}, filters: {x: F}}}
paths:
  https h#rule-1:
    - patterns.x="P" from H
    - rules.authentication.x="JWT" from G
    - rules.authorization.x="OPA" from H
    - rules.callbacks.x="C" from H
    - rules.metadata.x="M" from H
    - rules.response.success.filters.x="F" from H
    - rules.response.success.headers.x="S" from H
    - rules.response.unauthenticated="U2" from H
    - rules.response.unauthorized="U1" from G
    - rules.authentication.x of H lost to G (MERGED_OVERRIDE)
