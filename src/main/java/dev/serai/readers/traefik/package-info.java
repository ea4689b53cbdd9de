/** Traefik's routers, from IngressRoutes and from the Ingresses of its classes. */
package dev.serai.readers.traefik;
