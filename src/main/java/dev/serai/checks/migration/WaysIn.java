package dev.serai.checks.migration;

import dev.serai.model.Gateway;
import dev.serai.model.Model;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.traffic.Router;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Finds the way in that a user names. */
final class WaysIn {
    private static final int SHOWN = 5;

    private WaysIn() {}

    /** Its own router first, and then those of the entry points that are only presumed. */
    static List<Router> find(Model model, String typed) {
        List<Ref> all = model.gateways().stream()
                .filter(gateway -> !gateway.isPresumed())
                .map(Gateway::ref)
                .toList();
        Ref ref = all.stream()
                .filter(each -> name(each, false).equalsIgnoreCase(typed)
                        || name(each, true).equalsIgnoreCase(typed))
                .findFirst()
                .orElseThrow(() -> new CannotRunException(Text.line("There is no way in "
                        + Text.quote(Text.cut(typed, 400))
                        + "; give ingressclass/NAME or gateway/NAMESPACE/NAME"
                        + (all.isEmpty()
                                ? ""
                                : ", such as "
                                        + all.stream()
                                                .limit(SHOWN)
                                                .map(each -> name(each, false))
                                                .distinct()
                                                .collect(Collectors.joining(" or ")))
                        + model.blindSpots().stream().map(note -> ". " + note).collect(Collectors.joining()) + ".")));
        return Router.allOf(model).stream()
                .filter(router ->
                        router.gateway().ref().equals(ref) && (!router.gateway().isPresumed() || Gateway.isClass(ref)))
                .toList();
    }

    private static String name(Ref gateway, boolean withGroup) {
        return (withGroup ? gateway.kind().locator() : gateway.kind().name().toLowerCase(Locale.ROOT)) + "/"
                + gateway.qualifiedName();
    }
}
