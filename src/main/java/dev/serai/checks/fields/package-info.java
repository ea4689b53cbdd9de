/** What is wrong with the fields of manifests. Pure. */
package dev.serai.checks.fields;
