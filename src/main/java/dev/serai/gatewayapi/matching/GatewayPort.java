package dev.serai.gatewayapi.matching;

/** What a Gateway's listeners share, before a hostname parts them. */
public record GatewayPort(Scheme scheme, int number) implements Comparable<GatewayPort> {
    @Override
    public int compareTo(GatewayPort other) {
        return number != other.number ? Integer.compare(number, other.number) : scheme.compareTo(other.scheme);
    }
}
