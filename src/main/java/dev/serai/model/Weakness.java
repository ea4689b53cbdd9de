package dev.serai.model;

import dev.serai.resource.FieldRef;

/**
 * A setting that leaves a protection on, and lets more through it.
 *
 * @param effect goes on from the policy's name. Two weaknesses with one effect are the same, whichever policy has it.
 */
public record Weakness(Protection protection, FieldRef source, String effect) {
    @Override
    public String toString() {
        return source.object() + " " + effect;
    }
}
