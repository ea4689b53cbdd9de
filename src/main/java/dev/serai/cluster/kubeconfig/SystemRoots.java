package dev.serai.cluster.kubeconfig;

import dev.serai.resource.MalformedException;
import dev.serai.resource.Pem;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.cert.X509Certificate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The authorities that count where a kubeconfig names none, found as Go finds them.
 *
 * @param file from {@code SSL_CERT_FILE}; empty for the usual bundle
 * @param folders from {@code SSL_CERT_DIR}; empty for the usual ones
 */
record SystemRoots(String file, String folders) {
    private static final List<String> BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/pki/tls/cacert.pem",
            "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
            "/etc/ssl/cert.pem");
    private static final String FOLDERS = "/etc/ssl/certs:/etc/pki/tls/certs";
    private static final Pattern BLOCK = Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*+-----END CERTIFICATE-----");

    static SystemRoots of(Map<String, String> environment) {
        return new SystemRoots(
                environment.getOrDefault("SSL_CERT_FILE", ""), environment.getOrDefault("SSL_CERT_DIR", ""));
    }

    boolean isUsual() {
        return file.isEmpty() && folders.isEmpty();
    }

    /** What cannot be read is passed over, since these folders hold other things too. */
    Set<X509Certificate> read() {
        Stream<File> bundle = (file.isEmpty() ? BUNDLES.stream() : Stream.of(file))
                .map(File::new)
                .filter(File::canRead)
                .limit(1);
        Stream<File> loose = Stream.of((folders.isEmpty() ? FOLDERS : folders).split(":"))
                .map(folder -> new File(folder).listFiles(File::isFile))
                .filter(Objects::nonNull)
                .flatMap(Stream::of);
        Set<X509Certificate> roots = new LinkedHashSet<>();
        Stream.concat(bundle, loose).flatMap(SystemRoots::blocks).distinct().forEach(block -> {
            try {
                roots.addAll(Pem.certificates(file, block));
            } catch (MalformedException e) {
                // The others of its file still count.
            }
        });
        return roots;
    }

    private static Stream<String> blocks(File file) {
        try {
            return BLOCK.matcher(new String(SmallFile.read(file.toPath()), StandardCharsets.ISO_8859_1))
                    .results()
                    .map(MatchResult::group);
        } catch (IOException e) {
            return Stream.empty();
        }
    }
}
