package dev.serai.cluster;

import dev.serai.resource.Ref;
import java.util.List;
import java.util.regex.Pattern;

/** A write that was refused because the kind's schema lacks some of its fields. */
public final class UnknownFieldException extends ClusterException {
    private static final long serialVersionUID = 1L;
    private static final String STRICT = "strict decoding error: ";
    private static final Pattern FIELD = Pattern.compile("unknown field \"([^\"]+)\"");

    public UnknownFieldException(Ref object, List<String> fields) {
        super(
                422,
                object + " was not written, since the server would drop " + String.join(", ", fields)
                        + "; correct the object or its template");
    }

    /** The refusal itself if it has another cause. The server's own words for a patch begin with the whole object. */
    public static ClusterException orElse(Ref object, ClusterException refusal) {
        String words = String.valueOf(refusal.getMessage());
        int at = words.lastIndexOf(STRICT);
        List<String> fields = FIELD.matcher(at < 0 ? "" : words.substring(at))
                .results()
                .map(field -> field.group(1))
                .toList();
        return fields.isEmpty() ? refusal : new UnknownFieldException(object, fields);
    }
}
