package dev.serai.cluster.kubeconfig;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.util.Optional;

/** One address, or a CIDR block. */
record IpRange(BigInteger address, int bits, int prefix) {
    static Optional<IpRange> parse(String text) {
        String[] parts = text.split("/", 2);
        byte[] address = NetUtil.createByteArrayFromIpAddressString(parts[0]);
        if (address == null || parts.length == 2 && !parts[1].matches("\\d{1,3}")) {
            return Optional.empty();
        }
        int bits = address.length * Byte.SIZE;
        int prefix = parts.length == 2 ? Integer.parseInt(parts[1]) : bits;
        return prefix > bits ? Optional.empty() : Optional.of(new IpRange(new BigInteger(1, address), bits, prefix));
    }

    /** False for a name. */
    boolean contains(String host) {
        return parse(host)
                .filter(other ->
                        other.bits == bits && other.address.xor(address).bitLength() <= bits - prefix)
                .isPresent();
    }
}
