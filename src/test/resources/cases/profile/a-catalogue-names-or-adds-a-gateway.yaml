catalogue:
  - {controller: acme.example/by-profile, is: istio}
  - {controller: acme.example/by-controller, is: traefik.io/gateway-controller}
  - {profile: oldest-first, controllers: [acme.example/oldest], order: [age, name, place]}
  - {profile: strict, like: traefik, controllers: [acme.example/strict], pathRegex: whole}
  - {profile: undecided, controllers: [acme.example/undecided], order: [exactPath]}
routes:
  root: {day: 1}
  prefix: {day: 2, login: true, matches: [{path: {value: /a}}]}
  pattern: {day: 3, matches: [{path: {type: RegularExpression, value: /a/b}}]}
requests:
  http://h/a/b:
    specified: pattern
    openshift.io/gateway-controller/v1: prefix with login on
    acme.example/by-profile: prefix with login on
    acme.example/oldest: root
    acme.example/strict: pattern
    acme.example/undecided: pattern or prefix or root with login unknown
  http://h/x/a/b: {specified: root, acme.example/by-controller: pattern, acme.example/strict: root}
