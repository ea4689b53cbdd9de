package dev.serai;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter().importPath(Path.of("target/classes"));
    private static final String PURE = "resource model gatewayapi policy readers traffic checks";
    private static final String JOBS = "topology gatewayclass tlspolicy constraint fleet mesh guard";
    private static final String SERVICES = "webhook telemetry election sandbox console";

    /** For each package, all that it may import. */
    private static final Map<String, String> ARROWS = new TreeMap<>(Map.ofEntries(
            Map.entry("resource", "resource"),
            Map.entry("model", "resource"),
            Map.entry("gatewayapi", "resource"),
            Map.entry("policy", "gatewayapi model resource"),
            Map.entry("readers", "gatewayapi model policy resource"),
            Map.entry("traffic", "model resource"),
            Map.entry("checks", PURE),
            Map.entry("manifests", "resource"),
            Map.entry("cluster", "manifests resource"),
            Map.entry("camel", "cluster resource"),
            Map.entry("gatewayclass", "camel gatewayapi resource"),
            Map.entry("tlspolicy", "camel gatewayapi resource"),
            Map.entry("constraint", "camel resource"),
            Map.entry("fleet", "camel resource"),
            Map.entry("mesh", "camel resource"),
            Map.entry("topology", "camel " + PURE),
            Map.entry("guard", "camel " + PURE),
            Map.entry("webhook", "camel cluster resource"),
            Map.entry("telemetry", "camel cluster resource"),
            Map.entry("election", "cluster resource"),
            Map.entry("rbac", "camel cluster election operator resource webhook"),
            Map.entry("camelk", "camel operator rbac resource webhook"),
            Map.entry("routetest", "camel cluster manifests operator review topology " + PURE),
            Map.entry("schema", "camel manifests policy resource routetest"),
            Map.entry("sandbox", "camel cluster gatewayapi manifests readers resource webhook"),
            Map.entry("console", "camel cluster election manifests topology fleet webhook " + PURE),
            Map.entry("operator", "camel cluster manifests " + String.join(" ", PURE, JOBS, SERVICES)),
            Map.entry("review", "camel cluster manifests operator " + String.join(" ", PURE, JOBS)),
            Map.entry(
                    "cli",
                    "camel camelk cluster manifests operator rbac review routetest schema "
                            + String.join(" ", PURE, JOBS, SERVICES))));

    static Set<String> tops() {
        return ARROWS.keySet();
    }

    @Test
    void everyPackageHasItsArrows() {
        assertThat(MAIN.getPackage("dev.serai").getSubpackages())
                .map(JavaPackage::getRelativeName)
                .containsExactlyInAnyOrderElementsOf(tops());
    }

    @ParameterizedTest
    @MethodSource("tops")
    void arrowsPointOneWay(String from) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(from))
                .should()
                .dependOnClassesThat(resideInAPackage("dev.serai..")
                        .and(DescribedPredicate.not(resideInAnyPackage(packages(from + " " + ARROWS.get(from))))))
                .check(MAIN);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.serai.(*)..").should().beFreeOfCycles().check(MAIN);
    }

    @Test
    void rulesKnowNoCamelClientOrClock() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(PURE + " " + JOBS))
                .and()
                .haveNameNotMatching(".*Steps(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.camel..", "io.fabric8..", "io.vertx..", "dev.serai.camel..", "dev.serai.cluster..")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(MAIN);
    }

    private static String[] packages(String names) {
        return Arrays.stream(names.split(" "))
                .map(name -> "dev.serai." + name + "..")
                .toArray(String[]::new);
    }
}
