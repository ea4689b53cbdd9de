/** Manifest files, read as kubectl reads them, and a cluster in memory that holds them as an API server would. */
package dev.serai.manifests;
