package dev.serai.resource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.testing.RandomJson;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSpanTest {
    private final RandomJson random = new RandomJson(new Random(1));

    @Test
    void findsWhatJacksonFinds() {
        for (int i = 0; i < 2000; i++) {
            Map<String, Object> object = random.object(4);
            assertThat(rebuilt(JsonSpan.of(random.text(object)))).isEqualTo(object);
            String key = random.key();
            assertThat(JsonSpan.of(random.text(object)).get(key).parse().value())
                    .isEqualTo(object.get(key));
        }
    }

    private static Object rebuilt(JsonSpan value) {
        if (value.isObject()) {
            Map<String, Object> members = new LinkedHashMap<>();
            value.members().forEach((key, member) -> members.put(key, rebuilt(member)));
            return members;
        }
        return value.isList()
                ? value.items().stream().map(JsonSpanTest::rebuilt).toList()
                : value.parse().value();
    }

    @Test
    void cutsOutJustTheMembersThatItIsGiven() {
        for (int i = 0; i < 2000; i++) {
            Map<String, Object> one = random.object(2);
            Map<String, Object> other = random.object(2);
            Map<String, Object> object = Map.of("one", one, "other", other);
            JsonSpan text = JsonSpan.of(random.text(object));
            String key = random.key();

            byte[] cut = text.without(List.of(text.get("other", key), text.get("one", key)));

            one.remove(key);
            other.remove(key);
            assertThat(JsonText.parse(cut).value()).isEqualTo(object);
        }
    }

    @Test
    void anObjectIsKeptAsItsParsedTwinIs() {
        byte[] text = """
                {"kind": "A", "metadata": {"managedFields": [{"name": "x"}], "name": "a\\u0062", "namespace": "n",
                 "resourceVersion": "7", "uid": "u"}, "spec": {"managedFields": 1.50}}""".getBytes(StandardCharsets.UTF_8);
        Kind kind = Kind.parse("A");

        Resource cut = Resource.of(kind, JsonSpan.of(text));

        assertThat(cut.ref()).isEqualTo(new Ref(kind, "n", "ab"));
        assertThat(cut.sameAs(Resource.of(kind, JsonText.parse(text)))).isTrue();
        assertThat(cut.json().get("metadata").fields()).doesNotContainKey("managedFields");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "hunter2",
                "[]",
                "{\"a\": \"hunter2",
                "{\"a\" \"hunter2\"}",
                "{\"a\": 1 \"hunter2\": 2}",
                "{\"a\": 1,}",
                "{hunter2: 1}",
                "{\"a\": }"
            })
    void refusesBrokenTextWithoutQuotingIt(String text) {
        assertThatThrownBy(() ->
                        JsonSpan.object(text.getBytes(StandardCharsets.UTF_8)).members())
                .isInstanceOf(MalformedException.class)
                .hasMessage("not valid JSON");
    }

    @Test
    void aFaultThatWasPassedOverMakesItsObjectUnreadable() {
        JsonSpan text = JsonSpan.object(
                "{\"metadata\": {\"name\": \"a\"}, \"data\": {\"b\": hunter2}}".getBytes(StandardCharsets.UTF_8));
        Resource object = Resource.of(Kind.SECRET, text);

        assertThatThrownBy(object::json)
                .isInstanceOf(UnreadableException.class)
                .hasMessage("Cannot read Secret a: what the server sent is not valid JSON");
        assertThatThrownBy(text.get("data")::parse).hasMessage("not valid JSON");
    }
}
