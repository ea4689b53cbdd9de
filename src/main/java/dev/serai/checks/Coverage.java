package dev.serai.checks;

import dev.serai.model.Invariant;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Remains;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Unread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a check covered, and what it could not read.
 *
 * @param routes how many objects with rules it judged
 */
public record Coverage(int routes, List<Unread> unread) {
    /** Stands for a file, as the object of a finding. */
    private static final Kind FILE = new Kind("File", "");

    /** Ways in that Serai knows of, whether or not it has a reader for them. */
    private static final Set<Kind> WAYS_IN = Stream.of(
                    "Ingress.networking.k8s.io",
                    "Route.route.openshift.io",
                    "HTTPProxy.projectcontour.io",
                    "IngressRoute.traefik.io",
                    "IngressRouteTCP.traefik.io",
                    "IngressRouteUDP.traefik.io",
                    "IngressRoute.traefik.containo.us",
                    "VirtualService.networking.istio.io",
                    "VirtualService.gateway.solo.io",
                    "VirtualServer.k8s.nginx.org",
                    "VirtualServerRoute.k8s.nginx.org",
                    "TransportServer.k8s.nginx.org",
                    "Mapping.getambassador.io",
                    "TCPMapping.getambassador.io",
                    "TCPIngress.configuration.konghq.com",
                    "ApisixRoute.apisix.apache.org",
                    "XListenerSet.gateway.networking.x-k8s.io")
            .map(Kind::parse)
            .collect(Collectors.toSet());

    private static final Set<Reason> ABSENCES = Set.of(
            Reason.BackendNotFound,
            Reason.FilterNotFound,
            Reason.TargetNotFound,
            Reason.NoMatchingParent,
            Reason.GatewayClassNotFound);

    private static final Pattern LIKE_A_ROUTE = Pattern.compile(".*(Route|Ingress).*");

    /** @param unrendered what the files deploy beside their objects */
    public static Coverage of(Configuration configuration, List<Unread> unrendered, Function<Ref, String> file) {
        Model model = configuration.model();
        List<Unread> unread = new ArrayList<>(unrendered);
        for (Resource object : configuration.declared()) {
            Ref ref = object.ref();
            Part part = model.part(ref);
            String because = part instanceof Part.Malformed broken
                            && Remains.faultOf(broken).isPresent()
                    ? "it cannot be read: " + broken.fault().getMessage()
                    : part == null && isWayIn(model, object) ? "Serai does not model the kind " + ref.kind() : "";
            if (!because.isEmpty()) {
                unread.add(new Unread(
                        file.apply(ref),
                        0,
                        ref,
                        because,
                        JsonText.digest(object.json().value()),
                        ref.namespace(),
                        true));
            }
        }
        Collections.sort(unread);
        return new Coverage(model.find(Key.ROUTES).size(), unread);
    }

    // Of an unknown kind, an object gives itself away by a parent, or by its kind's name and a Service's.
    private static boolean isWayIn(Model model, Resource object) {
        Ref ref = object.ref();
        if (WAYS_IN.contains(ref.kind()) || ref.kind().equals(Invariant.KIND)) {
            return true;
        }
        Json spec = object.json().get("spec");
        return !KnownKinds.isBuiltIn(ref.kind())
                && spec.isObject()
                && (spec.get("parentRefs").exists()
                        || LIKE_A_ROUTE.matcher(ref.kind().name()).matches()
                                && texts(spec)
                                        .anyMatch(name -> model.has(new Ref(Kind.SERVICE, ref.namespace(), name))));
    }

    private static Stream<String> texts(Json value) {
        if (value.isObject() || value.isList()) {
            return (value.isList() ? value.items() : value.fields().values())
                    .stream().flatMap(Coverage::texts);
        }
        return value.value() instanceof String text ? Stream.of(text) : Stream.empty();
    }

    /** Whether a finding is that an object is absent which one of those may make. */
    public static boolean mayMake(List<Unread> unread, Finding finding) {
        if (unread.isEmpty()
                || finding.sources().size() != 1
                || Reason.named(finding.reason()).filter(ABSENCES::contains).isEmpty()) {
            return false;
        }
        Ref absent = finding.sources().get(0).object();
        boolean service = absent.kind().equals(Kind.SERVICE);
        return unread.stream()
                .anyMatch(
                        each -> (each.mayRoute() || service && !each.namespace().isEmpty())
                                && (absent.namespace().isEmpty() || each.reaches(absent.namespace())));
    }

    /** The same, with whole kinds unread. */
    public Coverage lacking(List<Kind> kinds) {
        Stream<Unread> more = kinds.stream()
                .map(kind -> new Unread(
                        kind.toString(),
                        0,
                        null,
                        "the topology's route does not list the kind, or its account may not",
                        "",
                        "",
                        true));
        return new Coverage(routes, Stream.concat(unread.stream(), more).toList());
    }

    public static Ref objectOf(Unread unread) {
        return Objects.requireNonNullElse(unread.object(), new Ref(FILE, "", unread.source()));
    }

    /** One for each unread thing that may carry routes: an error if the change adds or edits it. @param base null without one */
    public List<Finding> findings(@Nullable Coverage base) {
        Set<List<String>> unedited = (base == null ? this : base)
                .unread.stream()
                        .map(each -> List.of(each.identity(), each.digest()))
                        .collect(Collectors.toSet());
        return unread.stream()
                .filter(Unread::mayRoute)
                .map(each -> unedited.contains(List.of(each.identity(), each.digest()))
                        ? Finding.warning(
                                        FieldRef.of(objectOf(each)),
                                        Reason.NotRead,
                                        "its routes and policies are not judged, as " + each.because())
                                .causedBy("not read", List.of())
                        : Finding.error(
                                FieldRef.of(objectOf(each)),
                                Reason.NotRead,
                                "the change edits it, and what that opens is not known, as " + each.because()))
                .toList();
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("routes", routes);
        json.put(
                "unread",
                unread.stream()
                        .map(each -> {
                            Map<String, @Nullable Object> entry = new LinkedHashMap<>();
                            entry.put("source", each.source());
                            entry.put(
                                    "object",
                                    Optional.ofNullable(each.object())
                                            .map(Ref::locator)
                                            .orElse(null));
                            entry.put("because", each.because());
                            return entry;
                        })
                        .toList());
        return json;
    }
}
