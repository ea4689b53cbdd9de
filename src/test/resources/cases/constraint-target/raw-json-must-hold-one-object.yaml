spec: {parameters: {rawJSON: 5}}
refusal: spec.parameters.rawJSON must be a string that holds a JSON object
---
spec: {parameters: {rawJSON: null}}
refusal: spec.parameters.rawJSON must be a string that holds a JSON object
---
spec: {parameters: {rawJSON: "[1]"}}
refusal: spec.parameters.rawJSON must be a string that holds a JSON object
---
spec: {parameters: {rawJSON: "{"}}
refusal: but is not valid JSON
---
spec: {parameters: {rawJSON: "{} {}"}}
refusal: but is not valid JSON
---
spec: {parameters: {rawJSON: ""}}
refusal: but is not valid JSON
