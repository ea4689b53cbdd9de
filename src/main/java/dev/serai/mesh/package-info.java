/** Defaults for a ServiceMeshControlPlane, as patches to the JSON that the client sent. */
package dev.serai.mesh;
