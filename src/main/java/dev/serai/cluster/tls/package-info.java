/** What the clients and the webhook both need of TLS. */
package dev.serai.cluster.tls;
