package dev.serai.policy;

import dev.serai.resource.Json;
import dev.serai.resource.Text;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One mapping of a catalogue file. It remembers the keys that were asked for, so that any other is a mistake. */
final class Form {
    private final Json json;
    private final Json inherited;
    private final Set<String> known = new TreeSet<>();
    private final AskedKeys asked;

    Form(Json json, AskedKeys asked) {
        this(json, Json.ABSENT, asked);
    }

    /** @param inherited gives the keys that it leaves out */
    Form(Json json, Json inherited, AskedKeys asked) {
        this.json = json;
        this.inherited = inherited;
        this.asked = asked;
    }

    /** The mapping under that key. */
    Form inner(String key) {
        return new Form(get(key), asked.of(key).inner);
    }

    /** The mappings under that key. */
    List<Form> inners(String key) {
        return list(key, each -> new Form(each, asked.of(key).inner));
    }

    /** Reads a value of the mapping under that key, whose own keys are any names. */
    Function<Json, Form> named(String key, Json defaults) {
        asked.of(key).byName = true;
        return value -> new Form(value, defaults, asked.of(key).inner);
    }

    Json get(String key) {
        known.add(key);
        asked.of(key);
        return json.get(key).exists() || !inherited.get(key).exists() ? json.get(key) : inherited.get(key);
    }

    Json required(String key, String example) {
        if (!get(key).exists()) {
            throw json.malformed("needs " + key + ", such as " + example);
        }
        return get(key);
    }

    /** One value stands for a list of one. */
    <T> List<T> list(String key, Function<Json, T> reader) {
        Json value = get(key);
        asked.of(key).many = true;
        return (value.exists() && !value.isList() ? List.of(value) : value.items())
                .stream().map(reader).toList();
    }

    <T> @Nullable T optional(String key, Function<Json, T> reader) {
        return get(key).exists() ? reader.apply(get(key)) : null;
    }

    <E extends Enum<E>> E choice(String key, E fallback) {
        offer(key, fallback.getDeclaringClass());
        return get(key).exists() ? oneOf(get(key).text(), get(key), fallback.getDeclaringClass()) : fallback;
    }

    <E extends Enum<E>> Set<E> choices(String key, Class<E> type) {
        offer(key, type);
        Set<E> chosen = EnumSet.noneOf(type);
        chosen.addAll(list(key, each -> oneOf(each.text(), each, type)));
        return chosen;
    }

    private void offer(String key, Class<? extends Enum<?>> type) {
        asked.of(key).choices = List.of(type.getEnumConstants());
    }

    /** A constant is written in camel case. */
    static <E extends Enum<E>> E oneOf(String name, Json written, Class<E> type) {
        return Stream.of(type.getEnumConstants())
                .filter(each -> each.name().replace("_", "").equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> written.malformed("must be one of "
                        + Stream.of(type.getEnumConstants()).map(Form::written).collect(Collectors.joining(", "))
                        + ", not " + Text.quote(name)));
    }

    static String written(Enum<?> constant) {
        return Pattern.compile("_(.)")
                .matcher(
                        constant.toString().contains("_")
                                        || !constant.toString().matches(".*[a-z].*")
                                ? constant.name().toLowerCase(Locale.ROOT)
                                : constant.toString())
                .replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT));
    }

    void refuseOtherKeys() {
        json.fields().forEach((key, value) -> {
            if (!known.contains(key)) {
                throw value.malformed("is not known; choose among " + String.join(", ", known));
            }
        });
    }
}
