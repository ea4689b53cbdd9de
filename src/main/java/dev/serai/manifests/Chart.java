package dev.serai.manifests;

import java.nio.charset.StandardCharsets;
import java.util.Set;

/** A Helm chart with all its dependencies, ready to render. */
public final class Chart {
    private final Bundle bundle;
    private final Set<String> inputs;
    private final String digest;
    private final Memo<String, Boolean> mentions = new Memo<>();

    public Chart(Bundle bundle, Set<String> inputs) {
        this.bundle = bundle;
        this.inputs = inputs;
        this.digest = bundle.digest();
    }

    /** The files of the repository that it is made of; none for a chart that was pulled. */
    public Set<String> inputs() {
        return inputs;
    }

    /** The same with no values of its own. */
    public Chart withoutValues() {
        Bundle rest = new Bundle();
        rest.files().putAll(bundle.files());
        rest.files().remove("values.yaml");
        return new Chart(rest, inputs);
    }

    /** The text of one of its files; empty if it has none of that name. */
    public String text(String path) {
        return Input.text(bundle.files().getOrDefault(path, new byte[0]));
    }

    Bundle bundle() {
        return bundle;
    }

    String digest() {
        return digest;
    }

    /** Whether a template, or a packed dependency, may hold that text. */
    boolean mayMention(String text) {
        return mentions.get(
                text,
                () -> bundle.files().entrySet().stream()
                        .anyMatch(file -> file.getKey().endsWith(".tgz")
                                || file.getKey().contains("templates/")
                                        && new String(file.getValue(), StandardCharsets.ISO_8859_1).contains(text)));
    }
}
