/** What ingress-nginx makes of Ingresses: a server for each host, and a location for each path. */
package dev.serai.readers.nginx;
