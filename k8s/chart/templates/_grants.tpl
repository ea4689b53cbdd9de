{{/*
What Serai and each job may do, and where; without a namespace, everywhere.
ChartTest holds this to what `serai routes rbac` derives from the routes.
*/}}
{{- define "serai.grants" -}}
{{- $own := .Release.Namespace | quote }}
{{- $events := "{apiGroups: [events.k8s.io], resources: [events], verbs: [get, create, update]}" }}
{{- $configMaps := `{apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, patch, delete]}` }}
- rules:
    - {apiGroups: [""], resources: [namespaces], resourceNames: [{{ $own }}], verbs: [get]}
    - apiGroups: [admissionregistration.k8s.io]
      resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
      verbs: [list, watch]
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
- namespace: {{ $own }}
  rules:
    - {apiGroups: [""], resources: [secrets], verbs: [create]}
    - {apiGroups: [""], resources: [secrets], resourceNames: [serai-webhook], verbs: [get, list, watch, patch]}
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
    - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [serai], verbs: [get, patch]}

- job: topology
  rules: &traffic
    - apiGroups: [""]
      resources: [namespaces, services]
      verbs: [list, watch]
    - apiGroups: [apiextensions.k8s.io]
      resources: [customresourcedefinitions]
      verbs: [list, watch]
    - apiGroups: [apps]
      resources: [deployments, statefulsets]
      verbs: [list, watch]
    - apiGroups: [cert-manager.io]
      resources: [certificates, clusterissuers, issuers]
      verbs: [list, watch]
    - apiGroups: [configuration.konghq.com]
      resources: [kongclusterplugins, kongconsumergroups, kongconsumers, kongplugins]
      verbs: [list, watch]
    - apiGroups: [extensions.istio.io]
      resources: [trafficextensions, wasmplugins]
      verbs: [list, watch]
    - apiGroups: [gateway.envoyproxy.io]
      resources:
        - backends
        - backendtrafficpolicies
        - clienttrafficpolicies
        - envoyextensionpolicies
        - envoypatchpolicies
        - envoyproxies
        - httproutefilters
        - securitypolicies
      verbs: [list, watch]
    - apiGroups: [gateway.flomesh.io]
      resources: [gatewaytlspolicies]
      verbs: [list, watch]
    - apiGroups: [gateway.kgateway.dev]
      resources: [gatewayextensions, trafficpolicies]
      verbs: [list, watch]
    - apiGroups: [gateway.networking.k8s.io]
      resources:
        - backendtlspolicies
        - gatewayclasses
        - gateways
        - grpcroutes
        - httproutes
        - listenersets
        - referencegrants
        - tcproutes
        - tlsroutes
        - udproutes
      verbs: [list, watch]
    - apiGroups: [gateway.nginx.org]
      resources:
        - authenticationfilters
        - clientsettingspolicies
        - observabilitypolicies
        - proxysettingspolicies
        - ratelimitpolicies
        - snippetspolicies
        - upstreamsettingspolicies
        - wafpolicies
      verbs: [list, watch]
    - apiGroups: [kuadrant.io]
      resources:
        - authpolicies
        - dnspolicies
        - kuadrants
        - ratelimitpolicies
        - tlspolicies
        - tokenratelimitpolicies
      verbs: [list, watch]
    - apiGroups: [limitador.kuadrant.io]
      resources: [limitadors]
      verbs: [list, watch]
    - apiGroups: [networking.gke.io]
      resources: [gcpbackendpolicies, gcpgatewaypolicies, healthcheckpolicies]
      verbs: [list, watch]
    - apiGroups: [networking.istio.io]
      resources: [destinationrules, envoyfilters, gateways, virtualservices]
      verbs: [list, watch]
    - apiGroups: [networking.k8s.io]
      resources: [ingressclasses, ingresses]
      verbs: [list, watch]
    - apiGroups: [security.istio.io]
      resources: [authorizationpolicies, requestauthentications]
      verbs: [list, watch]
    - apiGroups: [serai.dev]
      resources: [invariants]
      verbs: [list, watch]
    - apiGroups: [telemetry.istio.io]
      resources: [telemetries]
      verbs: [list, watch]
    - apiGroups: [traefik.io]
      resources: [ingressroutes, middlewares, tlsoptions]
      verbs: [list, watch]
- job: topology
  namespace: {{ $own }}
  rules: [{{ $configMaps }}, {{ $events }}]
- job: topology
  suffix: ":more-kinds"
  aggregates: true

- job: guard
  rules: *traffic
- job: guard
  rules:
    - apiGroups: [admissionregistration.k8s.io]
      resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
      resourceNames: [serai-guard]
      verbs: [patch]
    - {apiGroups: [serai.dev], resources: [invariants], verbs: [get]}
    - {apiGroups: [serai.dev], resources: [invariants/status], verbs: [patch]}
- job: guard
  namespace: default
  rules: [{{ $events }}]
- job: guard
  suffix: ":more-kinds"
  aggregates: true

- job: gateway-class
  rules:
    - apiGroups: [apiextensions.k8s.io]
      resources: [customresourcedefinitions]
      resourceNames: [gatewayclasses.gateway.networking.k8s.io]
      verbs: [list, watch]
    - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [get, list, watch]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses/status], verbs: [patch]}
    - {apiGroups: [projectcontour.io], resources: [contourdeployments], verbs: [list, watch]}
- job: gateway-class
  namespace: default
  rules: [{{ $events }}]

- job: tls-policy
  rules:
    - {{ $events }}
    - {apiGroups: [gateway.flomesh.io], resources: [gatewaytlspolicies], verbs: [get, list, watch]}
    - {apiGroups: [gateway.flomesh.io], resources: [gatewaytlspolicies/status], verbs: [patch]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, referencegrants], verbs: [list, watch]}
- job: tls-policy
  namespace: {{ $own }}
  rules: [{{ $configMaps }}]

- job: constraint-sync
  namespace: {{ include "serai.setting" (list . "constraint-namespace") | default .Release.Namespace | quote }}
  rules:
    - {{ $events }}
    - {apiGroups: [kubermatic.k8c.io], resources: [constraints], verbs: [get, list, watch, patch]}
{{- with include "serai.setting" (list . "cluster-name") }}
- job: constraint-sync
  rules: [{apiGroups: [kubermatic.k8c.io], resources: [clusters], resourceNames: [{{ quote . }}], verbs: [list, watch]}]
{{- end }}
{{- if not .Values.userClusterSecret }}
- job: constraint-sync
  suffix: ":user"
  rules:
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
    - {apiGroups: [constraints.gatekeeper.sh], resources: ["*"], verbs: [get, list, watch, create, patch, delete]}
{{- end }}

- job: mesh-webhook
  rules:
    - apiGroups: [admissionregistration.k8s.io]
      resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
      resourceNames: [serai-mesh-webhook]
      verbs: [patch]

- job: fleet-sync
  rules:
    - {apiGroups: [""], resources: [namespaces], resourceNames: [kube-system], verbs: [list, watch]}
    - apiGroups: [apiextensions.k8s.io]
      resources: [customresourcedefinitions]
      resourceNames: [constraintsets.serai.dev]
      verbs: [get, list, watch]
- job: fleet-sync
  namespace: {{ $own }}
  rules:
    - {{ $events }}
    - {apiGroups: [apps], resources: [controllerrevisions], verbs: [get, list, watch, create, patch, delete]}
    - {apiGroups: [serai.dev], resources: [constraintsets], verbs: [get, list, watch]}
    - {apiGroups: [serai.dev], resources: [constraintsets/status], verbs: [patch]}
{{- $secrets := `{apiGroups: [""], resources: [secrets], verbs: [list, watch]}` }}
{{- with .Values.fleet }}
{{- if has "argocd" .sources }}
- job: fleet-sync
  namespace: {{ .namespace | default "argocd" | quote }}
  rules: [{{ $secrets }}]
{{- end }}
{{- if has "secrets" .sources }}
- job: fleet-sync
  namespace: {{ .namespace | default $.Release.Namespace | quote }}
  rules: [{{ $secrets }}]
{{- end }}
{{- if has "capi" .sources }}
- job: fleet-sync
  namespace: {{ quote .namespace }}
  rules: [{{ $secrets }}, {apiGroups: [cluster.x-k8s.io], resources: [clusters], verbs: [list, watch]}]
{{- end }}
{{- if has "kubermatic" .sources }}
- job: fleet-sync
  rules: [{apiGroups: [kubermatic.k8c.io], resources: [clusters], verbs: [list, watch]}]
- job: fleet-sync
  namespace: {{ quote .namespace }}
  rules: [{apiGroups: [""], resources: [secrets], resourceNames: [internal-admin-kubeconfig], verbs: [list, watch]}]
{{- end }}
{{- end }}
{{- end }}
