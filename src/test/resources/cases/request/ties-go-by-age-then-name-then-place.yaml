given:
  HTTPRoute n/a-young: {day: 2, parentRefs: [{name: g}]}
  HTTPRoute n/old-1: {day: 1, parentRefs: [{name: g}], rules: [{backendRefs: [{name: blue, port: 80}]}, {backendRefs: [{name: green, port: 80}]}]}
  HTTPRoute n/old-2: {day: 1, parentRefs: [{name: g}], rules: [{matches: [{}, {path: {value: /own}}]}]}
requests:
  http://h/:
    - web old-1#1 blue
    - beats old-1#2, as the winner is as specific, and comes first in the route
    - beats old-2#1, as the winner is as specific and as old, and its route comes first by namespace/name
    - beats a-young#1, as the winner is as specific, and its route is older
findings:
  - "warning RuleShadowed a-young: no request for any host on Listener n/g#web reaches rule-1: HTTPRoute n/old-1#rule-1 takes prefix /, because the winner is as specific, and its route is older"
  - "warning RuleShadowed old-1: no request for any host on Listener n/g#web reaches rule-2"
