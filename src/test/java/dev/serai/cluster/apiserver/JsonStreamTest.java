package dev.serai.cluster.apiserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.JsonSpan;
import dev.serai.testing.RandomJson;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonStreamTest {
    private final RandomJson random = new RandomJson(new Random(1));
    private final List<Object> heard = new ArrayList<>();

    @Test
    void givesAListsItemsAndMetadataHoweverItIsCut() {
        for (int i = 0; i < 1000; i++) {
            List<Map<String, Object>> items = objects();
            Map<String, Object> metadata = Map.of("resourceVersion", "7", "more", random.object(2));
            List<Map.Entry<String, Object>> members =
                    new ArrayList<>(Map.<String, Object>of("items", items, "metadata", metadata, "others", objects())
                            .entrySet());
            members.sort(Map.Entry.comparingByKey());
            Collections.shuffle(members, random.random());
            Map<String, Object> list = new LinkedHashMap<>();
            members.forEach(member -> list.put(member.getKey(), member.getValue()));
            JsonStream stream = JsonStream.ofList(ServerLimits.TRUSTED, this::hear);

            feed(stream, random.text(list));

            assertThat(heard).isEqualTo(items);
            assertThat(stream.metadata().value()).isEqualTo(metadata);
        }
    }

    @Test
    void givesAWatchsEventsHoweverTheyAreCut() {
        for (int i = 0; i < 1000; i++) {
            List<Map<String, Object>> events = objects();
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            for (Object event : events) {
                text.writeBytes(random.text(event));
                text.write('\n');
            }

            feed(JsonStream.ofWatch(ServerLimits.TRUSTED, this::hear), text.toByteArray());

            assertThat(heard).isEqualTo(events);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html>hunter2</html>",
                "{\"metadata\": {\"resourceVersion\": \"7\"}, \"items\": [{}",
                "{\"metadata\": {\"resourceVersion\": \"7\"}, \"items\": [1]}",
                "{\"metadata\": {\"resourceVersion\": \"7\"}, \"items\": {\"hunter2\": {}}}",
                "{\"metadata\": {\"resourceVersion\": \"7\"}, \"items\":                                  [{}]}",
                "{\"items\": []}"
            })
    void whatIsNoWholeListIsNeverAnEmptyOne(String text) {
        JsonStream stream = JsonStream.ofList(ServerLimits.TRUSTED, this::hear);

        assertThatThrownBy(() -> {
                    stream.accept(text.getBytes(StandardCharsets.UTF_8));
                    stream.metadata();
                })
                .isInstanceOf(ClusterException.class)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void refusesAnEventThatIsNoJsonTooDeepOrTooLarge() {
        ServerLimits member = ServerLimits.ofMember(text -> text);
        Map.of(
                        "<html>",
                        "not valid JSON",
                        "{\"a\":" + "[".repeat(1000),
                        "1000 levels",
                        "{\"a\":\"" + "x".repeat(8 << 20),
                        "8 MiB")
                .forEach((text, cause) -> assertThatThrownBy(() ->
                                JsonStream.ofWatch(member, this::hear).accept(text.getBytes(StandardCharsets.UTF_8)))
                        .hasMessageContaining(cause));
    }

    private List<Map<String, Object>> objects() {
        return Stream.generate(() -> random.object(3))
                .limit(random.random().nextInt(4))
                .toList();
    }

    private void hear(JsonSpan piece) {
        heard.add(piece.parse().value());
    }

    private void feed(JsonStream stream, byte[] text) {
        heard.clear();
        int longest = 1 + random.random().nextInt(40);
        for (int from = 0, to = 0; from < text.length; from = to) {
            to = Math.min(text.length, from + random.random().nextInt(longest + 1));
            stream.accept(Arrays.copyOfRange(text, from, to));
        }
    }
}
