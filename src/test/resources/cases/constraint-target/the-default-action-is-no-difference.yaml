spec: {}
found: {match: {}, enforcementAction: deny}
expect: {match: {}, enforcementAction: deny}
