package dev.serai.gatewayapi.matching;

import dev.serai.resource.Json;
import java.util.List;
import java.util.Map;

/** @param settings the member that its type names, such as {@code requestRedirect} */
public record RuleFilter(String type, Json settings) {
    static List<RuleFilter> allOf(Json holder) {
        return holder.get("filters").items().stream()
                .map(filter -> new RuleFilter(
                        filter.get("type").text(),
                        filter.fields().entrySet().stream()
                                .filter(member -> member.getKey()
                                        .equalsIgnoreCase(filter.get("type").text()))
                                .map(Map.Entry::getValue)
                                .findFirst()
                                .orElse(Json.ABSENT)))
                .toList();
    }

    @Override
    public String toString() {
        return settings.exists() ? type + " " + settings : type;
    }
}
