given:
  RetryPolicy.example.com n/H: {day: 1, targetRef: {kind: HTTPRoute, name: h}, default: {codes: [503]}}
  RetryPolicy.example.com n/G: {day: 3, targetRef: {kind: Gateway, name: g}, override: {tls: true}, default: {t: 30}}
  RetryPolicy.example.com n/older: {day: 2, targetRef: {kind: Gateway, name: g}}
  RetryPolicy.example.com n/backend: {targetRef: {kind: Service, name: s}}
paths:
  https h#rule-1:
    - spec={} from older
    - spec={"default":{"t":30},"override":{"tls":true}} from G
    - spec={"default":{"codes":[503]}} from H
    - spec={} from backend
  https other#rule-1: ["spec={} from older", 'spec={"default":{"t":30},"override":{"tls":true}} from G']
