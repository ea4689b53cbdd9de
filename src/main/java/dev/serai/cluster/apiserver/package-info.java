/**
 * The cluster port on a real API server. It uses fabric8's HTTP client, with its retries off since they repeat even a POST,
 * and lists and watches for itself. As of Camel 4.18.0 and fabric8 7.5.2:
 *
 * <ul>
 *   <li>camel-kubernetes's consumers are bare watches. After a server's restart they end with 410 for good, while health
 *       stays up. They give no "listed" signal, wait for no CRD, and cannot watch a custom resource in all namespaces. Its
 *       producer for those has no status subresource, and reports success on a 409.
 *   <li>To fabric8's informers a 403, a deleted CRD and an outage look alike, and call no handler. They miss a connection
 *       that swallows bytes for minutes, and hold a whole list parsed at once.
 * </ul>
 *
 * <p>Two threads serve the feeds of all clusters, and a cluster keeps to one.
 */
package dev.serai.cluster.apiserver;
