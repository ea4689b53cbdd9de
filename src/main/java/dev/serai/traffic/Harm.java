package dev.serai.traffic;

import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;

/**
 * A finding about a change, with a request that shows it. Internal.
 *
 * @param gateway the one that the witness goes to
 * @param command the {@code serai request} that sends the witness
 * @param cause equal for the harms that one mistake does to many routes
 */
public record Harm(Finding finding, Ref gateway, WebRequest witness, String command, String cause) {}
