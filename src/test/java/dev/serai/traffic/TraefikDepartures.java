package dev.serai.traffic;

import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Json;
import java.util.Map;

final class TraefikDepartures {
    private TraefikDepartures() {}

    static String explain(WebRequest request, Json answer, String theirs, Map<String, Json> routes) {
        if (theirs.equals(TraefikComparison.name(answer))) {
            return theirs.equals("404") ? "both 404" : "same rule";
        }
        return answer.get("losers").items().stream()
                .filter(loser -> TraefikComparison.name(loser).equals(theirs))
                .map(loser -> loser.get("because").text().replaceAll("(hostname|than|prefix) \\S+", "$1"))
                .findFirst()
                .orElse("not a loser " + theirs.equals("404")
                        + answer.get("caveats").toString().contains("isolation"));
    }
}
