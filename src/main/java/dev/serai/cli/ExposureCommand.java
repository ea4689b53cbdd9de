package dev.serai.cli;

import dev.serai.cli.request.ExposureTable;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import dev.serai.traffic.Exposure;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(name = "exposure", description = "Lists each rule on each listener, with what guards it.")
final class ExposureCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--without",
            paramLabel = "PROTECTION",
            split = ",",
            converter = ProtectionName.class,
            description =
                    "Only the rows where it is not surely on: authentication, authorization, rateLimit, clientTLS or backendTLS. Of several, a row must lack all.")
    private List<Protection> without = new ArrayList<>();

    @Mixin
    private TopologyOptions input;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json|csv",
            description = "Default: text.")
    private Format format = Format.TEXT;

    private enum Format {
        TEXT,
        JSON,
        CSV
    }

    static final class ProtectionName implements ITypeConverter<Protection> {
        @Override
        public Protection convert(String name) {
            return Stream.of(Protection.values())
                    .filter(each -> each.toString().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException(
                            Text.quote(name) + " is not one of " + List.of(Protection.values())));
        }
    }

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter err = spec.commandLine().getErr();
        Model model = input.load(false).topology().model();
        String namespace = input.namespace().orElse("");
        List<Exposure> rows = Exposure.allIn(model, namespace).stream()
                .filter(row -> without.stream().allMatch(row::lacks))
                .toList();
        Exposure.leftOut(model, namespace).forEach(note -> err.println(Text.line(note)));
        List<String> lines = switch (format) {
            case TEXT -> ExposureTable.text(rows);
            case CSV -> ExposureTable.csv(rows);
            case JSON ->
                List.of(JsonText.pretty(
                        Map.of("rows", rows.stream().map(Exposure::toJson).toList())));
        };
        PrintWriter out = spec.commandLine().getOut();
        lines.forEach(line -> out.print(line + System.lineSeparator()));
        out.flush();
        return 0;
    }
}
