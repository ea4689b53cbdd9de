# The keys that Serai knows without a CRD, to tell a slip of the keyboard from a field that it merely does not read.
# A kind lists the keys of its spec; lists are passed through. Policies add the paths of their catalogue entries.

metadata:
  {name, generateName, namespace, labels, annotations, finalizers, ownerReferences, uid, resourceVersion, generation,
   creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds, managedFields, selfLink}

target: {group, kind, name, namespace, sectionName}

parts:
  - &object {group, kind, name, namespace}
  - &selector {matchLabels, matchExpressions: {key, operator, values}}
  - &namespaces {from, selector: *selector}
  - &listener
    name:
    hostname:
    port:
    protocol:
    tls: {mode, certificateRefs: *object, options}
    allowedRoutes: {namespaces: *namespaces, kinds: {group, kind}}
  - &parent {group, kind, name, namespace, sectionName, port}
  - &service {group, kind, name, namespace, port}
  - &header {type, name, value}
  - &newPath {type, replaceFullPath, replacePrefixMatch}
  - &grpcFilter
    type:
    requestHeaderModifier: {set, add, remove}
    responseHeaderModifier: {set, add, remove}
    requestMirror: {backendRef: *service, percent, fraction}
    extensionRef: {group, kind, name}
  - &httpFilter
    <<: *grpcFilter
    requestRedirect: {scheme, hostname, path: *newPath, port, statusCode}
    urlRewrite: {hostname, path: *newPath}
    externalAuth: {protocol, backendRef: *service, grpc, http, forwardBody}
    cors:
  - &plainRoute
    parentRefs: *parent
    useDefaultGateways:
    rules: {name, backendRefs: {<<: *service, weight}}

kinds:
  GatewayClass.gateway.networking.k8s.io: {controllerName, description, parametersRef: *object}
  Gateway.gateway.networking.k8s.io:
    gatewayClassName:
    listeners: *listener
    addresses: {type, value}
    infrastructure: {labels, annotations, parametersRef}
    allowedListeners: {namespaces: *namespaces}
    defaultScope:
    tls:
      backend:
      frontend:
        default: &validation {validation: {caCertificateRefs: *object, mode}}
        perPort: {port, tls: *validation}
  ListenerSet.gateway.networking.k8s.io: {parentRef: *object, listeners: *listener}
  HTTPRoute.gateway.networking.k8s.io:
    parentRefs: *parent
    hostnames:
    useDefaultGateways:
    rules:
      name:
      matches: {path: {type, value}, headers: *header, queryParams: *header, method}
      filters: *httpFilter
      backendRefs: {<<: *service, weight, filters: *httpFilter}
      timeouts:
      retry:
      sessionPersistence:
  GRPCRoute.gateway.networking.k8s.io:
    parentRefs: *parent
    hostnames:
    useDefaultGateways:
    rules:
      name:
      matches: {method: {type, service, method}, headers: *header}
      filters: *grpcFilter
      backendRefs: {<<: *service, weight, filters: *grpcFilter}
      sessionPersistence:
  TLSRoute.gateway.networking.k8s.io: {<<: *plainRoute, hostnames}
  TCPRoute.gateway.networking.k8s.io: *plainRoute
  UDPRoute.gateway.networking.k8s.io: *plainRoute
  ReferenceGrant.gateway.networking.k8s.io: {from: {group, kind, namespace}, to: {group, kind, name}}

  Service: {ports: {name, port}}
  Certificate.cert-manager.io: {secretName}
  GatewayTLSPolicy.gateway.flomesh.io: {config: {mTLS}, ports: {port, config: {mTLS}}}
  ContourDeployment.projectcontour.io:
    envoy:
      {workloadType, logLevel, extraVolumes, extraVolumeMounts, networkPublishing: {type, ipFamilyPolicy, externalTrafficPolicy}}
  Constraint.kubermatic.k8c.io:
    constraintType:
    disabled:
    enforcementAction:
    parameters:
    match: {kinds: {kinds, apiGroups}, scope, namespaces, excludedNamespaces, labelSelector: *selector, namespaceSelector: *selector}
  ServiceMeshControlPlane.maistra.io: {version, profiles, gateways: {openshiftRoute: {enabled}}}
