spec: {enforcementAction: deny}
expect: {match: {}, enforcementAction: deny}
---
spec: {enforcementAction: dryrun}
expect: {match: {}, enforcementAction: dryrun}
