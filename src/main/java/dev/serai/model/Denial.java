package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.List;

/**
 * The gateway's answer to a request that nobody gets through with.
 *
 * @param status 403 where a policy denies it, 500 where a broken policy or filter fails closed
 * @param intended whether a policy names such requests, as against shutting them out by the way
 * @param by the policies behind it
 */
public record Denial(int status, String why, boolean intended, List<Ref> by) {
    public static Denial broken(Ref culprit, String why) {
        return new Denial(500, why + ", so the gateway answers with an error", false, List.of(culprit));
    }
}
