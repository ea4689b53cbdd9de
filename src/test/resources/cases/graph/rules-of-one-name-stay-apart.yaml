given:
  HTTPRoute n/r: {rules: [{name: rule-2}, {}, {}, {name: rule-3}]}
sections: [HTTPRouteRule n/r#rule-2, HTTPRouteRule n/r#rule-2~2, HTTPRouteRule n/r#rule-3~3, HTTPRouteRule n/r#rule-3]
