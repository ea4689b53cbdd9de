/** What a repository deploys to each of its clusters, found and rendered as Flux and Argo CD would. */
package dev.serai.manifests.gitops;
