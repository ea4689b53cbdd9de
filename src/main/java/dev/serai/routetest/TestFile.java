package dev.serai.routetest;

import dev.serai.manifests.AuthoredFile;
import dev.serai.manifests.Source;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One {@code *.test.yaml}. All of it is checked when it is read, so that a slip in a late step is not hidden by an
 * earlier failure.
 *
 * @param steps the first applies the file's own {@code manifests}, if it has any
 */
record TestFile(AuthoredFile file, Map<String, String> settings, List<Step> steps) {
    /** @param apply objects, and paths of files and folders */
    record Step(
            String name,
            Source source,
            Json user,
            List<Json> apply,
            List<ObjectName> delete,
            Expectations expectations) {}

    /** @throws CannotRunException with the file and the line */
    static TestFile read(Path path) {
        AuthoredFile file = AuthoredFile.read(path);
        try {
            if (!file.json().isObject()) {
                throw file.source("").refuse("a test is a mapping, with the keys manifests and expect");
            }
            Json root = StrictKeys.only(file.json(), TestShape.FILE);
            List<Step> steps = new ArrayList<>();
            if (root.get("manifests").exists() || root.get("expect").exists()) {
                steps.add(step(file, "the manifests", root, "manifests"));
            }
            List<Json> listed = root.get("steps").items();
            for (int i = 0; i < listed.size(); i++) {
                Json step = StrictKeys.only(listed.get(i), TestShape.STEP);
                steps.add(step(file, step.get("name").text("step " + (i + 1)), step, "apply"));
            }
            if (steps.stream().allMatch(step -> step.expectations.isEmpty())) {
                throw file.source("").refuse("this test expects nothing; add expect");
            }
            return new TestFile(file, settings(file, root), steps);
        } catch (MalformedException e) {
            throw file.source(e.path()).refuse(String.valueOf(e.getMessage()));
        }
    }

    /** @throws CannotRunException for one that none of those route files reads, unless a jar of the user's may */
    void requireSettingsRead(Settings resolved, List<String> routes) {
        for (String key : resolved.unreadBy(routes)) {
            if (settings.containsKey(key) && resolved.path(Setting.LIBS).isEmpty()) {
                throw file.source("settings." + key)
                        .refuse("nothing reads the setting " + key + "; correct it, or remove it");
            }
        }
    }

    private static Step step(AuthoredFile file, String name, Json step, String applyKey) {
        List<Json> apply = StrictKeys.oneOrMore(step.get(applyKey));
        apply.stream().filter(part -> !part.isObject()).forEach(Json::text);
        Json user = step.get("user");
        if (user.exists()) {
            StrictKeys.only(user, TestShape.USER).get("groups").texts();
            user.get("username").text();
        }
        return new Step(
                name,
                file.source(step.path()),
                user,
                apply,
                StrictKeys.oneOrMore(step.get("delete")).stream()
                        .map(ObjectName::of)
                        .toList(),
                new Expectations(file, step.get("expect")));
    }

    private static Map<String, String> settings(AuthoredFile file, Json root) {
        // The Secrets of a test are made up.
        Map<String, String> settings = new HashMap<>(Map.of(Setting.TRACE_DERIVED.key(), "true"));
        root.get("settings").fields().forEach((key, value) -> {
            if (value.isObject() || value.isList() || !value.exists()) {
                throw value.malformed("must be a string, a number or a boolean");
            }
            settings.put(key, String.valueOf(value.value()));
        });
        if (root.get("routes").exists()) {
            settings.put(
                    Setting.ROUTES.key(),
                    file.resolve(root.get("routes").text()).toString());
        }
        if (root.get("jobs").exists()) {
            settings.put(
                    Setting.JOBS.key(),
                    StrictKeys.oneOrMore(root.get("jobs")).stream()
                            .map(Json::text)
                            .collect(Collectors.joining(",")));
        }
        return settings;
    }
}
