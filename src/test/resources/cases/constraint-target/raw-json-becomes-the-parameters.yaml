spec: {parameters: {rawJSON: '{"labels": ["gatekeeper", "opa"]}'}}
expect: {match: {}, parameters: {labels: [gatekeeper, opa]}}
