/**
 * From a kubeconfig to a client that asks as kubectl would. {@link dev.serai.cluster.kubeconfig.ResolvedContext#resolve} decides what
 * a kubeconfig means, and a {@link dev.serai.cluster.kubeconfig.Session} keeps its credentials fresh. fabric8's reader is not
 * used: it drops impersonation without a word, and runs exec plugins while it parses.
 */
package dev.serai.cluster.kubeconfig;
