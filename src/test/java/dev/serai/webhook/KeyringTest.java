package dev.serai.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathValidator;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyringTest {
    private static final List<String> NAMES = List.of("serai.serai-system.svc");
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final Keyring first = Keyring.first(NAMES, START);

    /** Whether a client with that bundle accepts the identity at that time. Go checks the authority's dates too. */
    static boolean accepts(List<X509Certificate> bundle, Identity serving, Instant now) {
        try {
            Set<TrustAnchor> anchors = bundle.stream()
                    .filter(authority -> authority.getNotAfter().toInstant().isAfter(now))
                    .map(authority -> new TrustAnchor(authority, null))
                    .collect(Collectors.toSet());
            PKIXParameters parameters = new PKIXParameters(anchors);
            parameters.setRevocationEnabled(false);
            parameters.setDate(Date.from(now));
            CertPathValidator.getInstance("PKIX")
                    .validate(CertificateFactory.getInstance("X.509").generateCertPath(serving.chain()), parameters);
            return true;
        } catch (CertPathValidatorException e) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void forTwentyYearsEitherSideMayLagOneStepBehind() {
        Keyring keyring = first;
        Set<Identity> authorities = new HashSet<>();
        for (int day = 0; day < 20 * 365; day += 5) {
            Instant now = START.plus(Duration.ofDays(day));
            Keyring next = keyring.next(NAMES, now, true);
            if (!next.equals(keyring)) {
                assertThat(accepts(keyring.bundle(), next.serving(), now)).isTrue();
                assertThat(accepts(next.bundle(), keyring.serving(), now)).isTrue();
            }
            keyring = next;
            authorities.add(keyring.authority());
            assertThat(keyring.serving().certificate().getNotAfter()).isAfter(now.plus(Duration.ofDays(90)));
        }
        assertThat(authorities).hasSize(3);
        assertThat(keyring.bundle()).hasSize(1);
    }

    @Test
    void nothingIsDueUntilTheLastThirdOfTheYear() {
        assertThat(first.next(NAMES, START.plus(Duration.ofDays(244)), true)).isSameAs(first);

        Keyring renewed = first.next(NAMES, START.plus(Duration.ofDays(245)), false);

        assertThat(renewed.bundle()).isEqualTo(first.bundle());
        assertThat(renewed.serving()).isNotEqualTo(first.serving());
    }

    @Test
    void aNewAuthoritySignsNothingUntilItIsTrustedOrTheOldCertificateEnds() {
        Keyring widened = first.withNewAuthority(START);

        assertThat(widened.next(NAMES, START.plus(Duration.ofDays(363)), false)).isSameAs(widened);
        for (Keyring next : List.of(
                widened.next(NAMES, START, true), widened.next(NAMES, START.plus(Duration.ofDays(364)), false))) {
            assertThat(next.serving().certificate().getIssuerX500Principal())
                    .isEqualTo(widened.authority().certificate().getSubjectX500Principal());
        }
    }

    @Test
    void theOldAuthorityStaysWhileAReplicaMayStillServeItsCertificate() {
        Keyring switched = first.withNewAuthority(START).next(NAMES, START, true);

        assertThat(switched.next(NAMES, START.plus(Duration.ofMinutes(59)), true))
                .isSameAs(switched);
        assertThat(switched.next(NAMES, START.plus(Duration.ofMinutes(61)), true)
                        .bundle())
                .isEqualTo(switched.authority().chain());
    }

    @ParameterizedTest
    @ValueSource(ints = {-30, 400, 5000})
    void recoversFromALongSleepOrAClockThatWasAhead(int days) {
        Instant now = START.plus(Duration.ofDays(days));

        Keyring next = first.next(NAMES, now, false).next(NAMES, now, false);

        assertThat(accepts(next.bundle(), next.serving(), now)).isTrue();
        assertThat(next.next(NAMES, now, false)).isSameAs(next);
    }

    @Test
    void aSecretCopiedFromAnotherNamespaceGetsTheRightNames() throws GeneralSecurityException {
        Keyring next = first.next(List.of("serai.other.svc"), START, false);

        assertThat(next.serving().certificate().getSubjectAlternativeNames())
                .map(name -> String.valueOf(name.get(1)))
                .containsExactly("serai.other.svc", "localhost", "127.0.0.1");
    }

    @Test
    void readsWhatItWroteAndPrintsNoKey() {
        Keyring widened = first.withNewAuthority(START);

        assertThat(Keyring.read(Json.of(widened.data()))).isEqualTo(widened);
        assertThat(widened.serving()).hasToString("CN=serai, valid until 2031-01-01T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca.crt", "ca.key", "tls.crt", "tls.key"})
    void refusesAPartThatIsMissingOrAnothers(String part) {
        Map<String, String> data = new HashMap<>(first.data());

        data.remove(part);
        assertThatThrownBy(() -> Keyring.read(Json.of(data))).isInstanceOf(MalformedException.class);
        data.put(part, Keyring.first(NAMES, START).data().get(part));
        assertThatThrownBy(() -> Keyring.read(Json.of(data))).isInstanceOf(MalformedException.class);
    }
}
