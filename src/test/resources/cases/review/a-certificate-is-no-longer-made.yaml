base:
  Gateway n/g: {gatewayClassName: c, listeners: &tls [{name: web, port: 443, protocol: HTTPS, hostname: a.com, tls: {certificateRefs: [{name: site}]}}]}
  Certificate n/site: &site {secretName: site, dnsNames: [a.com], issuerRef: {name: ca}}
changes:
  its Certificate is deleted:
    to: {Certificate n/site: null}
    findings: [warning InvalidCertificateRef g]
  it makes another Secret:
    to: {Certificate n/site: {secretName: wildcard, dnsNames: [a.com], issuerRef: {name: ca}}}
    findings: [warning InvalidCertificateRef g]
  it is renamed:
    to: {Certificate n/site: null, Certificate n/apex: *site}
  an ExternalSecret takes over:
    to: {Certificate n/site: null, ExternalSecret.external-secrets.io n/site: {}}
  an annotation takes over:
    to: {Certificate n/site: null, Gateway n/g: {metadata: {annotations: {cert-manager.io/issuer: ca}}, gatewayClassName: c, listeners: *tls}}
