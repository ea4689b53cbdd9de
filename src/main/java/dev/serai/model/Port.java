package dev.serai.model;

/** What a Gateway's listeners share, before a hostname parts them. */
public record Port(Scheme scheme, int number) implements Comparable<Port> {
    /** As in a URL or a Host header, where clients leave the usual port out. */
    public String address(String host) {
        return number == scheme.usualPort() ? host : host + ":" + number;
    }

    @Override
    public int compareTo(Port other) {
        return number != other.number ? Integer.compare(number, other.number) : scheme.compareTo(other.scheme);
    }
}
