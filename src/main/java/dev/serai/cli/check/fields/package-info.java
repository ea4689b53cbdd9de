/** Judges the fields of manifests by their CRDs, and by the keys that Serai reads. Internal. */
package dev.serai.cli.check.fields;
