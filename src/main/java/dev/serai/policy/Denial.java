package dev.serai.policy;

/**
 * The gateway's answer to a request that nobody gets through with.
 *
 * @param status 403 where a policy denies it, 500 where a broken policy or filter fails closed
 */
public record Denial(int status, String why) {
    public static Denial broken(String why) {
        return new Denial(500, why + ", so the gateway answers with an error");
    }
}
