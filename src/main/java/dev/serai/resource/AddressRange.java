package dev.serai.resource;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bouncycastle.util.IPAddress;

/** The addresses of one CIDR block, or a single one, as numbers. */
public record AddressRange(Family family, BigInteger first, BigInteger last) {
    public enum Family {
        IPv4(32),
        IPv6(128);

        private final int bits;

        Family(int bits) {
            this.bits = bits;
        }
    }

    /** A text that is no address, such as a placeholder, gives none. */
    public static List<AddressRange> allOf(Stream<String> texts) {
        return texts.flatMap(text -> of(text.strip()).stream()).toList();
    }

    private static Optional<AddressRange> of(String text) {
        String[] parts = text.split("/", 2);
        if (!IPAddress.isValid(parts[0]) || parts.length == 2 && !parts[1].matches("\\d{1,3}")) {
            return Optional.empty();
        }
        try {
            // A literal is only parsed, and never looked up.
            byte[] bytes = InetAddress.getByName(parts[0]).getAddress();
            Family family = bytes.length == 4 ? Family.IPv4 : Family.IPv6;
            int free = parts.length == 1 ? 0 : family.bits - Integer.parseInt(parts[1]);
            if (free < 0) {
                return Optional.empty();
            }
            BigInteger rest = BigInteger.ONE.shiftLeft(free).subtract(BigInteger.ONE);
            BigInteger address = new BigInteger(1, bytes);
            return Optional.of(new AddressRange(family, address.andNot(rest), address.or(rest)));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    public boolean isIn(List<AddressRange> ranges) {
        return ranges.stream()
                .anyMatch(range ->
                        range.family == family && range.first.compareTo(first) <= 0 && range.last.compareTo(last) >= 0);
    }

    /** Whether all of a family pass a test that only these ranges decide. It is tried where one starts or has ended. */
    public static boolean allPass(Family family, List<AddressRange> ranges, Predicate<AddressRange> test) {
        return Stream.concat(
                        Stream.of(BigInteger.ZERO),
                        ranges.stream()
                                .filter(range -> range.family == family)
                                .flatMap(range -> Stream.of(range.first, range.last.add(BigInteger.ONE))))
                .filter(address -> address.bitLength() <= family.bits)
                .allMatch(address -> test.test(new AddressRange(family, address, address)));
    }

    /** As {@link #allPass}, but false for a family that no range speaks of. */
    public static boolean allListedPass(Family family, List<AddressRange> ranges, Predicate<AddressRange> test) {
        return ranges.stream().anyMatch(range -> range.family == family) && allPass(family, ranges, test);
    }
}
