# The gateway-class job accepts a class if its ContourDeployment is sound.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: contour
spec:
  controllerName: serai.dev/gateway-controller
  parametersRef:
    group: projectcontour.io
    kind: ContourDeployment
    namespace: edge
    name: envoy
---
apiVersion: projectcontour.io/v1alpha1
kind: ContourDeployment
metadata:
  name: envoy
  namespace: edge
spec:
  envoy:
    workloadType: Deployment
    logLevel: info
    networkPublishing:
      type: LoadBalancerService
---
# Kuadrant enforces its policies only on the classes of Envoy Gateway and Istio.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: envoy
spec:
  controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
# Customers come in on 443, business partners on 8443.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: public
  namespace: edge
spec:
  gatewayClassName: envoy
  listeners:
    - name: web
      protocol: HTTPS
      port: 443
      hostname: "*.shop.example.com"
      tls:
        mode: Terminate
        certificateRefs:
          - name: web-tls
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchLabels:
              example.com/public: "true"
    - name: partners
      protocol: HTTPS
      port: 8443
      hostname: partners.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - name: partners-tls
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchLabels:
              example.com/public: "true"
