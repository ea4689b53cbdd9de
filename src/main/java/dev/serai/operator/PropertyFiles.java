package dev.serai.operator;

import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.camel.main.MainConstants;
import org.jspecify.annotations.Nullable;

/** The properties files at camel-main's locations. They are needed before there is a Camel context to read them. */
final class PropertyFiles {
    private static final String OPTIONAL = ";optional=true";

    private PropertyFiles() {}

    /** The earliest location wins. */
    static Map<String, String> read() {
        String locations = Settings.ambient("camel.main.property-placeholder-location")
                .or(() -> Settings.ambient(MainConstants.PROPERTY_PLACEHOLDER_LOCATION))
                .orElse("classpath:application.properties" + OPTIONAL);
        Map<String, String> values = new HashMap<>();
        for (String location : locations.split(",")) {
            Properties file = load(location.strip().replace(OPTIONAL, ""), location.contains(OPTIONAL));
            // An editor's byte order mark would become part of the first key.
            file.stringPropertyNames()
                    .forEach(key -> values.putIfAbsent(key.replace("\uFEFF", ""), file.getProperty(key)));
        }
        return values;
    }

    private static Properties load(String location, boolean optional) {
        Properties properties = new Properties();
        try (InputStream in = open(location)) {
            if (in != null) {
                Reader text = new InputStreamReader(in, StandardCharsets.UTF_8);
                properties.load(text);
            } else if (!optional && location.startsWith("file:")) {
                throw new IOException("there is no such file");
            }
            return properties;
        } catch (IOException | IllegalArgumentException e) {
            throw new CannotRunException(
                    "Cannot read the properties at " + location + " (" + e.getMessage()
                            + "); mend the file or the location.",
                    e);
        }
    }

    private static @Nullable InputStream open(String location) throws IOException {
        if (!location.startsWith("file:")) {
            return PropertyFiles.class.getResourceAsStream("/" + location.replaceFirst("^classpath:/?", ""));
        }
        Path path = Path.of(location.substring("file:".length()));
        return Files.exists(path) ? Files.newInputStream(path) : null;
    }
}
