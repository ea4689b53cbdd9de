package dev.serai.model;

/** @param settings as JSON text; empty if it has none */
public record Filter(String type, String settings) {
    @Override
    public String toString() {
        return settings.isEmpty() ? type : type + " " + settings;
    }
}
