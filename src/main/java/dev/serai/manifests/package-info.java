/** Manifest files, read as kubectl reads them or rendered by kustomize and helm, in the work tree or an earlier commit. */
package dev.serai.manifests;
