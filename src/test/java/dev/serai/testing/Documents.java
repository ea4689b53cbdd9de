package dev.serai.testing;

import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.List;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The objects in a YAML text. */
public final class Documents {
    private Documents() {}

    public static List<Json> parse(String yaml) {
        List<Json> objects = new ArrayList<>();
        new Load(LoadSettings.builder().setCodePointLimit(64 << 20).build())
                .loadAllFromString(yaml)
                .forEach(document -> objects.add(Json.of(document)));
        return objects.stream().filter(Json::exists).toList();
    }
}
