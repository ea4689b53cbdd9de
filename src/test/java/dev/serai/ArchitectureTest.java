package dev.serai;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter().importPath(Path.of("target/classes"));
    private static final String[] RULES =
            packages("resource gatewayapi policy gatewayclass tlspolicy constraint fleet mesh topology traffic");

    @ParameterizedTest
    @CsvSource({
        "resource, resource",
        "gatewayapi, resource",
        "policy, gatewayapi resource",
        "manifests, resource",
        "cluster, manifests resource",
        "camel, cluster resource",
        "gatewayclass, camel gatewayapi resource",
        "tlspolicy, camel gatewayapi resource",
        "constraint, camel resource",
        "fleet, camel resource",
        "mesh, camel resource",
        "topology, camel gatewayapi policy resource",
        "traffic, gatewayapi policy resource topology",
        "webhook, camel cluster resource",
        "telemetry, camel cluster resource",
        "election, cluster resource",
        "sandbox, camel cluster gatewayapi manifests resource webhook"
    })
    void arrowsPointOneWay(String from, String to) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(from))
                .should()
                .dependOnClassesThat(resideInAPackage("dev.serai..")
                        .and(DescribedPredicate.not(resideInAnyPackage(packages(from + " " + to)))))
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
                .resideInAnyPackage(RULES)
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
