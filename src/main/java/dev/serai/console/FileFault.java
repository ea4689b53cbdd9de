package dev.serai.console;

import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RunningFile;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * A reason why what Serai does is not what its files say.
 *
 * @param about {@code manifest}, {@code folder}, {@code edit} or {@code kind}
 * @param job whose card in the Routes view tells more; empty for a manifest
 * @param text with the file and the line
 */
record FileFault(String about, String job, String text) {
    static List<FileFault> all(ConsoleSources sources) {
        List<FileFault> faults = new ArrayList<>();
        for (String fault : sources.files().get().faults()) {
            faults.add(new FileFault("manifest", "", Redaction.text(fault)));
        }
        for (RouteError error : sources.routes().errors()) {
            faults.add(new FileFault(error.ofFolder() ? "folder" : "edit", error.job(), error + "."));
        }
        KindWarnings warnings = new KindWarnings(sources.component().clusters());
        for (RunningFile running : sources.routes().running()) {
            warnings.of(running).stream()
                    .filter(KindWarnings.Warning::unknown)
                    .map(each -> Text.line(each.source() + ":" + each.line() + ": " + each.cause() + "."))
                    .forEach(text ->
                            faults.add(new FileFault("kind", running.file().job(), text)));
        }
        return faults.stream().distinct().toList();
    }
}
