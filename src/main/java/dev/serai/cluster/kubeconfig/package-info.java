/**
 * From a kubeconfig to a client that asks as kubectl would. {@link dev.serai.cluster.kubeconfig.ResolvedContext#resolve} decides what
 * a kubeconfig means, and a {@link dev.serai.cluster.kubeconfig.Session} keeps its credentials fresh.
 */
package dev.serai.cluster.kubeconfig;
