spec: {parameters: {rawJSON: '{"labels": ["opa"]}', other: 1}}
expect: {match: {}, parameters: {labels: [opa]}}
