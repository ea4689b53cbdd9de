package dev.serai.resource;

import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Deflates JSON that is kept for long and seldom read. What does not get shorter stays as it is. */
final class Packed {
    /** Below this, deflating takes longer than all else that is done with an object, and saves little. */
    private static final int SMALLEST = 2048;

    /** Larger objects are few, and would take milliseconds. */
    private static final int LARGEST = 64 * 1024;

    private Packed() {}

    static byte[] pack(byte[] original) {
        if (original.length < SMALLEST || original.length > LARGEST) {
            return original;
        }
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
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
