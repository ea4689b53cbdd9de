package dev.serai.resource;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Deflates JSON that is kept for long and seldom read. What does not get shorter stays as it is. */
final class Packed {
    /** Larger objects are few, and would take milliseconds. */
    private static final int LARGEST = 64 * 1024;

    /** What most objects say, and most routes. One object is too short for Deflate to learn much from it. */
    private static final byte[] COMMON = """
            "annotations":{"kubectl.kubernetes.io/last-applied-configuration":"finalizers":["ownerReferences":[{\
            "status":{"parents":[{"conditions":[{"lastTransitionTime":"message":"observedGeneration":1,\
            "reason":"Accepted","status":"True","type":"ResolvedRefs"}],"controllerName":"parentRef":{"sectionName":\
            {"apiVersion":"gateway.networking.k8s.io/v1","kind":"HTTPRoute","metadata":{"creationTimestamp":"20\
            "generation":1,"labels":{"app.kubernetes.io/name":"namespace":"resourceVersion":"uid":"\
            "},"spec":{"hostnames":["parentRefs":[{"group":"gateway.networking.k8s.io","kind":"Gateway","name":"\
            "}],"rules":[{"backendRefs":[{"group":"","kind":"Service","name":"port":80,"weight":1}],\
            "matches":[{"path":{"type":"PathPrefix","value":"/""".getBytes(StandardCharsets.US_ASCII);

    private Packed() {}

    static byte[] pack(byte[] original) {
        if (original.length > LARGEST) {
            return original;
        }
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            deflater.setDictionary(COMMON);
            deflater.setInput(original);
            deflater.finish();
            byte[] packed = new byte[original.length];
            int length = deflater.deflate(packed);
            return length < original.length ? Arrays.copyOf(packed, length) : original;
        } finally {
            deflater.end();
        }
    }

    /** @param length of the original */
    static byte[] unpack(byte[] packed, int length) {
        if (packed.length == length) {
            return packed;
        }
        Inflater inflater = new Inflater(true);
        try {
            inflater.setDictionary(COMMON);
            inflater.setInput(packed);
            byte[] original = new byte[length];
            inflater.inflate(original);
            return original;
        } catch (DataFormatException e) {
            throw new IllegalStateException(e);
        } finally {
            inflater.end();
        }
    }
}
