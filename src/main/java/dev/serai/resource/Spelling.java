package dev.serai.resource;

import java.util.Locale;

/** Tells a slip of the keyboard from another name. */
public final class Spelling {
    private Spelling() {}

    /** One holds the other, or up to a third of the letters differ, a swap of two counting as one. */
    public static boolean close(String typed, String name) {
        String one = typed.toLowerCase(Locale.ROOT);
        String other = name.toLowerCase(Locale.ROOT);
        int shorter = Math.min(one.length(), other.length());
        int allowed = Math.max(1, Math.min(3, shorter / 3));
        return shorter >= 3 && (one.contains(other) || other.contains(one))
                || Math.abs(one.length() - other.length()) <= allowed && distance(one, other) <= allowed;
    }

    /** The fewest insertions, deletions, replacements and swaps that turn one text into the other. */
    public static int distance(String one, String other) {
        int[][] cost = new int[one.length() + 1][other.length() + 1];
        for (int i = 0; i <= one.length(); i++) {
            for (int j = 0; j <= other.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && one.charAt(i - 1) == other.charAt(j - 2)
                        && one.charAt(i - 2) == other.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[one.length()][other.length()];
    }
}
