object: {metadata: {name: basic}}
patches:
  - add /spec {"version":"v2.5"}
  - add /spec/gateways {"openshiftRoute":{"enabled":false}}
  - add /spec/profiles ["default"]
