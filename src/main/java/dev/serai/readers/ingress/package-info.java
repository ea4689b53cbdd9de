/** Ingresses and their classes. What a controller makes of them is in the controller's own package. */
package dev.serai.readers.ingress;
