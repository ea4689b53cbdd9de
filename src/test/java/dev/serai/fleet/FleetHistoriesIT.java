package dev.serai.fleet;

import static dev.serai.fleet.TestHub.TEMPLATE;
import static dev.serai.fleet.TestHub.constraint;
import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.testing.Audit;
import dev.serai.testing.Relay;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Members join, leave, are relabelled, die, come back, rotate credentials and swap clusters under their old names, while
 * sets are edited and Serai restarts. The constraint "kept" is always wanted, so no fault may ever remove it; nor may
 * one of a wave go from a member that never left it. {@code -Dhistories=N -Dseed=FIRST} runs others.
 */
class FleetHistoriesIT {
    private static final int STEPS = 24;

    private final TestHub hub = new TestHub();
    private final List<TestMember> members = TestMember.two();
    private final List<Relay> relays = members.stream()
            .map(each -> new Relay(each.cluster.plane().server()))
            .toList();
    private final int[] clusterOf = {0, 1};
    private final boolean[] inWave = {true, true};
    private final boolean[] leftWave = {false, false};
    private final boolean[] rotated = {false, false};
    private final List<String> secondTokens = new ArrayList<>();
    private RunningSerai serai;
    private int edits;

    static LongStream seeds() {
        long first = Long.getLong("seed", 1);
        return LongStream.range(first, first + Long.getLong("histories", 2));
    }

    @AfterEach
    void clear() throws IOException {
        serai.close();
        for (Relay relay : relays) {
            relay.close();
        }
        members.forEach(TestMember::clear);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void anyHistoryEndsAsTheSetsSayAndNoFaultRemovesAConstraint(long seed) throws InterruptedException {
        for (TestMember member : members) {
            secondTokens.add(member.cluster.serviceAccountToken("serai-system", "second"));
            member.cluster.apply("""
                    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: second},
                     roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin},
                     subjects: [{kind: ServiceAccount, namespace: serai-system, name: second}]}""");
        }
        enrol(0);
        enrol(1);
        edit();
        hub.set("wave", "clusterSelector: {matchLabels: {wave: 'true'}}", constraint("waved", "x"));
        serai = hub.serai();
        hub.awaitStatus("base", "2/2/2 Synced");
        hub.awaitStatus("wave", "2/2/2 Synced");
        List<Audit> audits =
                members.stream().map(member -> member.cluster.audit()).toList();

        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<String> told = new ArrayList<>();
        for (int i = 0; i < STEPS; i++) {
            told.add(step(random.nextInt(11), random.nextInt(2)));
            Thread.sleep(random.nextInt(300));
        }
        relays.forEach(Relay::mend);
        enrol(0);
        enrol(1);
        edit();

        hub.awaitStatus("base", "2/2/2 Synced");
        for (int listing = 0; listing < 2; listing++) {
            int cluster = clusterOf[listing];
            Map<String, String> expected = new TreeMap<>(Map.of("kept", "deny v" + edits, "edit-" + edits, "deny x"));
            if (inWave[listing]) {
                expected.put("waved", "deny x");
            }
            Map<String, String> held = new TreeMap<>();
            boolean swapped = told.contains("swap");
            eventually().untilAsserted(() -> {
                held.clear();
                held.putAll(members.get(cluster).constraints());
                // A copy that was made through another listing is spared.
                held.keySet().removeIf(name -> swapped && name.equals("waved") && !expected.containsKey(name));
                assertThat(held).as("seed %d: %s", seed, told).isEqualTo(expected);
            });
            assertThat(audits.get(cluster).writes())
                    .as("seed %d: %s", seed, told)
                    .filteredOn(write -> write.verb().equals("delete"))
                    .allMatch(write ->
                            write.name().startsWith("edit-") || write.name().equals("waved") && leftWave[cluster]);
        }
    }

    private String step(int roll, int which) {
        switch (roll) {
            case 0, 1 -> edit();
            case 2 -> hub.delete("Secret", "m" + which);
            case 3 -> enrol(which);
            case 4 -> {
                inWave[which] = !inWave[which];
                enrol(which);
            }
            case 5 -> relays.get(which).cut();
            case 6 -> relays.get(which).mend();
            case 7 -> {
                rotated[which] = !rotated[which];
                enrol(which);
            }
            case 8 -> members.get(which).cluster.delete(TestMember.KIND, "", "kept");
            case 9 -> {
                hub.delete("Secret", "m0");
                hub.delete("Secret", "m1");
                clusterOf[0] = 1 - clusterOf[0];
                clusterOf[1] = 1 - clusterOf[1];
                enrol(0);
                enrol(1);
            }
            default -> {
                serai.close();
                serai = hub.serai();
            }
        }
        List<String> names = List.of(
                "edit", "edit", "leave", "join", "relabel", "die", "revive", "rotate", "tamper", "swap", "restart");
        return names.get(roll) + (roll > 1 && roll < 9 ? " " + which : "");
    }

    private void edit() {
        edits++;
        hub.set(
                "base",
                "clusterSelector: {}",
                TEMPLATE,
                constraint("kept", "v" + edits),
                constraint("edit-" + edits, "x"));
    }

    private void enrol(int listing) {
        int cluster = clusterOf[listing];
        TestMember member = members.get(cluster);
        leftWave[cluster] |= !inWave[listing];
        hub.enrol(
                "m" + listing,
                member.kubeconfig(
                        relays.get(cluster).address(), rotated[listing] ? secondTokens.get(cluster) : member.token()),
                "wave: '" + inWave[listing] + "'");
    }
}
