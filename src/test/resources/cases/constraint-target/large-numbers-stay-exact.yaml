spec: {parameters: {limit: 9007199254740993}}
expect: {match: {}, parameters: {limit: 9007199254740993}}
---
spec: {parameters: {rawJSON: '{"limit": 9007199254740993}'}}
expect: {match: {}, parameters: {limit: 9007199254740993}}
