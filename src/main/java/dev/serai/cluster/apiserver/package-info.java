/** The cluster port on a real API server. */
package dev.serai.cluster.apiserver;
