package dev.serai.mesh;

import dev.serai.mesh.Submission.Api;
import dev.serai.resource.Patch;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a mesh gets where it leaves a field empty. Each rule sees the object as the rules before it left it.
 *
 * @param v1Version the mesh version for clients of API {@code v1}
 * @param v2Version the mesh version for clients of API {@code v2}
 */
record MeshDefaults(String v1Version, String v2Version, String profile) {
    private static final Pattern VERSION = Pattern.compile("v(0|[1-9]\\d{0,8})\\.(0|[1-9]\\d{0,8})");

    /** How Maistra prints a version that was never set. */
    private static final String NO_VERSION = "InvalidVersion";

    /** An update that drops the version gets the old one back: the default would be an upgrade that no one asked for. */
    Optional<Patch> version(Submission mesh) {
        if (!mesh.spec().get("version").text().isEmpty()) {
            return Optional.empty();
        }
        String fresh = mesh.api() == Api.V1 ? v1Version : v2Version;
        String version = mesh.creating()
                ? fresh
                : mesh.oldObject().get("spec", "version").text();
        return version.isEmpty() || version.equals(NO_VERSION)
                ? Optional.empty()
                : set(mesh, version, "spec", "version");
    }

    /** The default profile turns OpenShift routes on. Only new meshes lose them, so that an upgrade breaks nothing. */
    Optional<Patch> routes(Submission mesh) {
        boolean due = mesh.creating()
                && mesh.api() == Api.V2
                && !mesh.spec().get("gateways", "openshiftRoute", "enabled").exists()
                && atLeast(mesh.spec().get("version").text(), 2, 5);
        return due ? set(mesh, false, "spec", "gateways", "openshiftRoute", "enabled") : Optional.empty();
    }

    /** In API {@code v1} a template counts as a profile. */
    Optional<Patch> profiles(Submission mesh) {
        boolean given = !mesh.spec().get("profiles").items().isEmpty()
                || (mesh.api() == Api.V1 && !mesh.spec().get("template").text().isEmpty());
        return given ? Optional.empty() : set(mesh, List.of(profile), "spec", "profiles");
    }

    private static boolean atLeast(String version, int major, int minor) {
        Matcher parts = VERSION.matcher(version);
        if (!parts.matches()) {
            return false;
        }
        int byMajor = Integer.compare(Integer.parseInt(parts.group(1)), major);
        return byMajor > 0 || (byMajor == 0 && Integer.parseInt(parts.group(2)) >= minor);
    }

    private static Optional<Patch> set(Submission mesh, Object value, String... path) {
        return Optional.of(Patch.set(mesh.object(), List.of(path), value));
    }
}
