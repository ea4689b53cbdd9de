package dev.serai.operator;

import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.component.properties.PropertiesComponent;
import org.apache.camel.main.BaseMainSupport;
import org.apache.camel.main.Main;
import org.apache.camel.main.MainListenerSupport;
import org.apache.camel.main.SimpleMainShutdownStrategy;

/** camel-main as Serai runs it: the {@code camel.*} settings work, but routes are loaded, and signals heard, by Serai. */
final class CamelMain extends Main {
    private final Settings settings;

    /** @param wiring called once the context is built, before it is configured and started */
    CamelMain(Settings settings, Consumer<CamelContext> wiring) {
        this.settings = settings;
        // The default adds a shutdown hook, which waits for a context that only Serai stops.
        setShutdownStrategy(new SimpleMainShutdownStrategy());
        setDefaultPropertyPlaceholderLocation("false");
        settings.all().forEach(this::addOverrideProperty);
        configure()
                .withName("serai")
                .withRoutesCollectorEnabled(false)
                .withBasePackageScanEnabled(false)
                .withAutoConfigurationLogSummary(false)
                .withJmxEnabled(false)
                .withLogMask(true)
                .withShutdownTimeout(10);
        addMainListener(new MainListenerSupport() {
            @Override
            public void beforeInitialize(BaseMainSupport main) {
                wiring.accept(getCamelContext());
            }
        });
    }

    @Override
    protected CamelContext createCamelContext() {
        CamelContext context = super.createCamelContext();
        context.setApplicationContextClassLoader(
                settings.path(Setting.LIBS).map(CamelMain::jarsIn).orElse(CamelMain.class.getClassLoader()));
        // Settings has put the environment in its place already, which is below the flags.
        PropertiesComponent properties = (PropertiesComponent) context.getPropertiesComponent();
        properties.setEnvironmentVariableMode(PropertiesComponent.ENVIRONMENT_VARIABLES_MODE_FALLBACK);
        properties.setSystemPropertiesMode(PropertiesComponent.SYSTEM_PROPERTIES_MODE_FALLBACK);
        properties.setIgnoreMissingLocation(true);
        return context;
    }

    private static ClassLoader jarsIn(Path folder) {
        List<URL> jars = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
            for (Path jar : files) {
                jars.add(jar.toUri().toURL());
            }
        } catch (IOException e) {
            throw new CannotRunException("Cannot list " + folder + "; give --libs a folder of jars.", e);
        }
        return new URLClassLoader(jars.toArray(URL[]::new), CamelMain.class.getClassLoader());
    }
}
