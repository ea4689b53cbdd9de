/** Finding route files, checking them, and swapping them while Serai runs. */
package dev.serai.camel.routes;
