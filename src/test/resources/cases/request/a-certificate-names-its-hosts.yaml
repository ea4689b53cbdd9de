given:
  Gateway n/g:
    gatewayClassName: c
    listeners:
      - {name: covered, port: 443, protocol: HTTPS, hostname: x.a.com, tls: &wild {certificateRefs: [{name: wild}]}}
      - {name: apex, port: 443, protocol: HTTPS, hostname: a.com, tls: *wild}
      - {name: any, port: 443, protocol: HTTPS, hostname: "*.a.com", tls: *wild}
      - {name: two, port: 443, protocol: HTTPS, hostname: b.com, tls: {certificateRefs: [{name: wild}, {name: elsewhere}]}}
  Certificate n/wild: {secretName: wild, dnsNames: ["*.A.com"]}
  HTTPRoute n/deep: {parentRefs: [{name: g, sectionName: any}], hostnames: [y.a.com, z.y.a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
findings:
  - "warning InvalidCertificateRef g: listener apex serves a.com, which Certificate n/wild does not name"
  - "warning InvalidCertificateRef g: listener any serves z.y.a.com, which Certificate n/wild does not name"
