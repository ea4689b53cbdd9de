/** The HTTPS side of admission: the server that the API server calls, and the certificates that it shows. */
package dev.serai.webhook;
