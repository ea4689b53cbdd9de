package dev.serai.camel.beans;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.util.OgnlHelper;
import org.jspecify.annotations.Nullable;

/**
 * A path such as {@code [spec]?[name]}.
 *
 * @param keys none unless each step is a plain key
 */
record KeyPath(List<Key> keys) {
    private static final Pattern STEP = Pattern.compile("(\\??)\\[([\\w/-][\\w./-]*)]");

    record Key(String name, boolean nullSafe) {}

    static KeyPath of(String path) {
        List<Key> keys = new ArrayList<>();
        for (String step : OgnlHelper.splitOgnl(path)) {
            Matcher key = STEP.matcher(step);
            if (!key.matches()) {
                return new KeyPath(List.of());
            }
            keys.add(new Key(key.group(2), !key.group(1).isEmpty()));
        }
        return new KeyPath(keys);
    }

    /** What it leads to, for Simple to evaluate at once. Empty unless the way there is through maps alone. */
    Optional<Expression> from(Map<?, ?> root) {
        Object level = root;
        for (Key key : keys) {
            if (!(level instanceof Map<?, ?> map)) {
                return Optional.empty();
            }
            level = map.get(key.name);
            if (level == null && key.nullSafe) {
                break;
            }
        }
        return keys.isEmpty() ? Optional.empty() : Optional.of(new Found(level));
    }

    private static final class Found extends ExpressionAdapter {
        private final @Nullable Object value;

        Found(@Nullable Object value) {
            this.value = value;
        }

        @Override
        public @Nullable Object evaluate(Exchange exchange) {
            return value;
        }
    }
}
