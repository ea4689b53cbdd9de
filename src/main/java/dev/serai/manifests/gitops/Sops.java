package dev.serai.manifests.gitops;

import dev.serai.resource.JsonText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What SOPS has encrypted is known to be there, and is neither empty nor its cipher text. Nothing is decrypted. */
final class Sops {
    private static final String MARK = "ENC[AES256_GCM,";
    private static final Pattern VALUE = Pattern.compile("ENC\\[AES256_GCM,[^\\]\\s]*+]");
    private static final Pattern KEYS = Pattern.compile("(?m)^sops:.*+(\\n[ \\t-].*+)*+");
    private static final String PLACEHOLDER = "${ENCRYPTED_";

    private Sops() {}

    static boolean isIn(String text) {
        return text.contains(MARK) || text.contains(PLACEHOLDER);
    }

    /** A YAML text without SOPS's own keys, and with a placeholder for each encrypted value. */
    static String hide(String text) {
        return !text.contains(MARK)
                ? text
                : VALUE.matcher(KEYS.matcher(text).replaceAll(""))
                        .replaceAll(value -> Matcher.quoteReplacement(
                                PLACEHOLDER + JsonText.digest(value.group()).substring(0, 6) + "}"));
    }

    /** Whether not even its kind can be read. */
    static boolean hidesAll(String text) {
        return text.contains(MARK)
                && !Pattern.compile("(?m)^\\s*\"?kind\"?: *\"?(?!ENC\\[)\\w")
                        .matcher(text)
                        .find();
    }
}
