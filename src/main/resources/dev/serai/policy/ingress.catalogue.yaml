# What the annotations of an Ingress do to its guards. docs/catalogue.md describes each field.

# ingress-nginx ignores an annotation that it does not know, and so does Serai.
- annotationsOf: ingress-nginx
  prefix: nginx.ingress.kubernetes.io/
  entries:
    - names: [configuration-snippet, auth-snippet, modsecurity-snippet]
      clouds: &all [authentication, authorization, rateLimit, clientTLS, backendTLS]
      undoes: true
      critical: true
      instead: &code nothing runs that code on the new side; read it, and rebuild what it guards with policies
    - {names: [server-snippet], scope: host, clouds: *all, undoes: true, critical: true, instead: *code}
    - {names: [stream-snippet], critical: true}
    - keys: [main-snippet, http-snippet, server-snippet, location-snippet, global-auth-snippet, modsecurity-snippet]
      clouds: *all
      undoes: true
      instead: *code
    - names: [enable-modsecurity]
      keys: [enable-modsecurity]
      when: {value: &true "1|t|T|true|True|TRUE"}
      clouds: [authorization]
      instead: put a web application firewall in front of the route
    - names: [ssl-passthrough]
      scope: host
      when: {value: *true}
      clouds: *all
      undoes: true
      instead: if the controller has --enable-ssl-passthrough, use a TLSRoute on a Passthrough listener

    - names: [auth-secret]
      when: {auth-type: basic|digest}
      gives: authentication
      instead: aim a policy with basic authentication at the route, such as a SecurityPolicy with basicAuth
    - names: [auth-url]
      gives: authentication
      clouds: authorization
      instead: &external aim a policy that asks that service at the route, such as a SecurityPolicy with extAuth
    - keys: [global-auth-url]
      unless: {auth-url: .+, enable-global-auth: "0|f|F|false|False|FALSE"}
      gives: authentication
      clouds: authorization
      instead: *external

    - names: [allowlist-source-range, whitelist-source-range]
      keys: [whitelist-source-range]
      unless: {value: '(?s)(.*[,\s])?0\.0\.0\.0/0([,\s].*)?'}
      gives: authorization
      instead: &addresses aim a policy with these addresses at the route, such as a SecurityPolicy with authorization
    - {names: [denylist-source-range], keys: [denylist-source-range], gives: authorization, instead: *addresses}
    - keys: [block-cidrs]
      unless: {allowlist-source-range: .+, whitelist-source-range: .+, denylist-source-range: .+}
      gives: authorization
      instead: *addresses
    - {keys: [block-user-agents, block-referers], gives: authorization, instead: aim a policy that denies these headers at the Gateway}
    - names: [auth-tls-match-cn]
      scope: host
      when: {auth-tls-secret: .+}
      gives: authorization
      instead: aim a policy that checks the certificate's subject at the route
    - names: [satisfy]
      when: {value: any}
      weakens: [authentication, authorization]
      instead: an address on the list needs no login; write one policy that admits either

    - {names: [limit-rps], when: {value: &positive '0*[1-9]\d*'}, gives: rateLimit, instead: &limit "aim a rate limit at the route, such as a BackendTrafficPolicy with rateLimit"}
    - {names: [limit-rpm], when: {value: *positive}, gives: rateLimit, instead: *limit}
    - {names: [limit-allowlist, limit-whitelist], weakens: rateLimit, instead: "aim a rate limit at the route, and leave these addresses out of it"}

    - names: [auth-tls-secret]
      scope: host
      when: {auth-tls-verify-client: "on|"}
      gives: clientTLS
      instead: set tls.frontend on the Gateway, or aim a ClientTrafficPolicy with clientValidation at the listener
    - names: [proxy-ssl-secret]
      scope: inherited
      when: {proxy-ssl-verify: "on"}
      needs: {backend-protocol: "(?i)HTTPS|GRPCS"}
      gives: backendTLS
      instead: aim a BackendTLSPolicy at the Service

    # A guard that cannot be built shuts everyone out. A range may be a placeholder.
    - {names: [auth-type], unless: {auth-secret: .+}, refuses: 503}
    - {names: [auth-type], unless: {value: basic|digest}, refuses: 503}
    - names: [allowlist-source-range, whitelist-source-range]
      unless: {value: &ranges '(?s).*\$\{.*|((\d{1,3}(\.\d{1,3}){3}|[0-9a-fA-F.]*:[0-9a-fA-F:.]*)(/\d{1,3})?\s*(,\s*|$))+'}
      refuses: 503
    - {names: [denylist-source-range], unless: {value: *ranges}, refuses: 503}

# F5's controller has a class called nginx too, and other rules.
- annotationsOf: ingress-nginx
  entries:
    - {names: [nginx.org/*, nginx.com/*], clouds: *all, instead: "it is for F5's controller, which Serai does not know; read what it does"}

# Under any other controller, an annotation that has no entry may be any guard.
- annotationsOf: ingress
  entries:
    - names:
        - kubernetes.io/ingress.class
        - kubernetes.io/tls-acme
        - kubernetes.io/description
        - kubectl.kubernetes.io/*
        - app.kubernetes.io/*
        - config.kubernetes.io/*
        - internal.config.kubernetes.io/*
        - cert-manager.io/*
        - acme.cert-manager.io/*
        - external-dns.alpha.kubernetes.io/*
        - helm.sh/*
        - meta.helm.sh/*
        - argocd.argoproj.io/*
        - link.argocd.argoproj.io/*
        - kustomize.toolkit.fluxcd.io/*
        - field.cattle.io/*
        - gethomepage.dev/*
        - hajimari.io/*
        - serai.dev/*
