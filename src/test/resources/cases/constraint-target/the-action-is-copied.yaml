spec: {enforcementAction: deny}
expect: {match: {}, enforcementAction: deny}
---
spec: {enforcementAction: dryrun}
found: {match: {}, enforcementAction: deny}
expect: {match: {}, enforcementAction: dryrun}
