package dev.serai.review;

import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.PolicyPath;
import dev.serai.model.RuleHolder;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import dev.serai.tlspolicy.GatewayTls;
import dev.serai.tlspolicy.TlsRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether a listener asks its clients for a certificate.
 *
 * @param setting empty if no accepted GatewayTLSPolicy has one for it, so that mTLS is off
 */
public record ListenerTls(Node listener, Optional<GatewayTls.Setting> setting) {
    /** For the listeners on some paths, of the Gateways that a GatewayTLSPolicy names. */
    public static List<ListenerTls> along(List<PolicyPath> paths, Model model, TlsRules rules) {
        Map<Ref, GatewayTls> gateways = judge(model, rules);
        return paths.stream()
                .map(PolicyPath::listener)
                .distinct()
                .flatMap(listener -> Stream.ofNullable(gateways.get(listener.object()))
                        .map(tls -> new ListenerTls(
                                listener, Optional.ofNullable(tls.listeners().get(listener.section())))))
                .toList();
    }

    static Map<Ref, GatewayTls> judge(Model model, TlsRules rules) {
        return model.memo(
                rules,
                () -> rules.effective(Snapshot.of(
                        model.all()
                                .filter(part -> !(part instanceof RuleHolder))
                                .map(Part::source)
                                .toList(),
                        Set.of())));
    }

    public boolean isOn() {
        return setting.filter(GatewayTls.Setting::mtls).isPresent();
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("listener", listener.locator());
        json.put("mTLS", isOn());
        setting.ifPresent(found -> json.put("from", found.policy().locator()));
        return json;
    }
}
