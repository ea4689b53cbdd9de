# The programs that ask for a login as a route's backend. docs/catalogue.md describes each field.

- proxy: oauth2-proxy
  images: [oauth2-proxy, oauth2_proxy]
  hints: [oauth2-proxy]
  port: 4180
  address: [--http-address, OAUTH2_PROXY_HTTP_ADDRESS]
  upstreams: [--upstream, OAUTH2_PROXY_UPSTREAMS]
  openRoutes: [--skip-auth-route, OAUTH2_PROXY_SKIP_AUTH_ROUTES]
  openPaths: [--skip-auth-regex, OAUTH2_PROXY_SKIP_AUTH_REGEX]
  openPreflight: [--skip-auth-preflight, OAUTH2_PROXY_SKIP_AUTH_PREFLIGHT]
  weakens:
    --trusted-ip: &trusts lets some addresses in without a login
    OAUTH2_PROXY_TRUSTED_IPS: *trusts
  unread: [--config]

- proxy: Authentik
  images: [goauthentik/proxy]
  services: [ak-outpost-]
  port: 9000
  caveat: leaves it to its provider in Authentik, which is not read, whether some paths need no login
