package dev.serai.topology;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * A graph's text, in pieces that fit a ConfigMap.
 *
 * @param text the full text, or that of a folded graph if there are parts
 * @param parts the full text, gzipped and then cut; none if it fits as it is
 * @param sha256 of the full text
 */
record GraphText(String text, List<byte[]> parts, String sha256) {
    static final int LIMIT = 900 * 1024;

    private static final int BUFFER = 64 * 1024;

    /** Keeps the start of a text, enough to tell whether all of it fits. */
    private static final class Head {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        void add(String piece) {
            if (fits()) {
                bytes.writeBytes(piece.getBytes(StandardCharsets.UTF_8));
            }
        }

        boolean fits() {
            return bytes.size() <= LIMIT;
        }
    }

    static GraphText of(Graph graph) {
        return fitted(graph).map(text -> new GraphText(text, List.of(), "")).orElseGet(() -> large(graph));
    }

    private static Optional<String> fitted(Graph graph) {
        // No node takes fewer bytes than this, which spares a large graph the attempt.
        if (graph.nodes().size() > LIMIT / "\tn1[label=\"\\n\",shape=\"ellipse\"];\n".length()) {
            return Optional.empty();
        }
        Head head = new Head();
        Dot.write(graph, head::add);
        return head.fits() ? Optional.of(head.bytes.toString(StandardCharsets.UTF_8)) : Optional.empty();
    }

    private static GraphText large(Graph graph) {
        MessageDigest digest = newDigest();
        byte[] gzipped = gzip(graph, digest);
        List<byte[]> parts = new ArrayList<>();
        for (int start = 0; start < gzipped.length; start += LIMIT) {
            parts.add(Arrays.copyOfRange(gzipped, start, Math.min(start + LIMIT, gzipped.length)));
        }
        String folded = Stream.of(Folding.values())
                .flatMap(folding -> fitted(folding.fold(graph)).stream())
                .findFirst()
                .orElseThrow();
        return new GraphText(folded, parts, HexFormat.of().formatHex(digest.digest()));
    }

    private static byte[] gzip(Graph graph, MessageDigest digest) {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new DigestOutputStream(new GZIPOutputStream(gzipped, BUFFER), digest)) {

            Dot.write(graph, piece -> {
                try {
                    out.write(piece.getBytes(StandardCharsets.UTF_8));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return gzipped.toByteArray();
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
