package dev.serai.constraint;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Resource;
import dev.serai.testing.RouteFileSupport;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.spi.Registry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each test lets the route make only so many writes, which leaves what a crash would. Then the Constraint changes, and
 * the route runs freely. The numbers go up to the length of the flow.
 */
class ConstraintRouteTest extends RouteFileSupport {
    private static final int ANY = Integer.MAX_VALUE;

    private final AtomicInteger writesLeft = new AtomicInteger();

    ConstraintRouteTest() {
        super("constraint-sync");
    }

    @Override
    protected void bindToRegistry(Registry beans) {
        beans.bind("constraint", new ConstraintSteps(false));
    }

    @Override
    protected boolean mayWrite() {
        return writesLeft.getAndDecrement() > 0;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void anInterruptedCreationLeavesNoOrphan(int writes) throws InterruptedException {
        run(writes, constraint("Old", ""));
        assertThat(targetKinds()).hasSize(writes < 3 ? 0 : 1);

        run(ANY, "");

        assertThat(cluster.objects()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void anInterruptedChangeOfTypeKeepsProtectionAndLeavesNoOrphan(int writes) throws InterruptedException {
        run(ANY, constraint("Old", ""));
        run(writes, constraint("New", ""));
        assertThat(targetKinds()).isNotEmpty();

        run(ANY, constraint("Newer", ""));

        assertThat(targetKinds()).containsExactly("Newer");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void anInterruptedDeletionIsFinished(int writes) throws InterruptedException {
        run(ANY, constraint("Old", ""));
        run(writes, "");
        assertThat(cluster.objects()).hasSize(2 - writes);

        run(ANY, "");

        assertThat(cluster.objects()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anInterruptedTakeOverStillKnowsKubermaticsTarget(int writes) throws InterruptedException {
        unmarkedTarget();
        run(writes, constraint("Old", Claims.KUBERMATIC_FINALIZER));

        run(ANY, constraint("New", Claims.KUBERMATIC_FINALIZER));

        assertThat(targetKinds()).containsExactly("New");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aStrangerWhoComesHalfwayIsNeitherOverwrittenNorDeleted(int writes) throws InterruptedException {
        run(writes, constraint("Old", ""));
        component.lead(false);
        Json strangers = unmarkedTarget();

        run(ANY, constraint("Old", ""));
        assertThat(component.findings()).extracting(Finding::reason).containsOnly("ConstraintReconcileFailed");
        run(ANY, "");

        assertThat(cluster.objects()).map(Resource::json).containsExactly(strangers);
    }

    @Test
    void aTargetThatIsReplacedWithoutItsMarkIsRestored() throws InterruptedException {
        run(ANY, constraint("Old", ""));
        component.lead(false);
        Resource written = cluster.objects().stream()
                .filter(each -> each.ref().kind().name().equals("Old"))
                .findFirst()
                .orElseThrow();
        cluster.delete(written);
        unmarkedTarget();

        run(ANY, constraint("Old", ""));

        Json restored = cluster.fetch(written.ref()).orElseThrow().json();
        assertThat(restored.get("spec")).isEqualTo(written.json().get("spec"));
        assertThat(restored.get("metadata", "labels")).isEqualTo(written.json().get("metadata", "labels"));
    }

    private void run(int writes, String manifests) throws InterruptedException {
        component.lead(false);
        writesLeft.set(writes);
        run(manifests);
    }

    private Json unmarkedTarget() {
        return cluster.create(
                        yaml("{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: Old, metadata: {name: labels}}"))
                .json();
    }

    private List<String> targetKinds() {
        return cluster.objects().stream()
                .map(object -> object.ref().kind())
                .filter(kind -> kind.group().equals("constraints.gatekeeper.sh"))
                .map(kind -> kind.name())
                .toList();
    }

    private static String constraint(String type, String finalizers) {
        return """
                apiVersion: kubermatic.k8c.io/v1
                kind: Constraint
                metadata: {name: labels, finalizers: [%s]}
                spec: {constraintType: %s, enforcementAction: warn}
                """.formatted(finalizers, type);
    }
}
