package dev.serai.cli;

import dev.serai.cli.request.JourneyText;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import dev.serai.traffic.Journey;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "request", description = "Says where one request goes, and what guards it.")
final class RequestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..2",
            paramLabel = "[METHOD] URL",
            hideParamSyntax = true,
            description = "Such as POST https://shop.example.com/cart. Default method: GET.")
    private List<String> words;

    @Option(
            names = {"-H", "--header"},
            paramLabel = "'NAME: VALUE'",
            description = "As for curl. May be repeated.")
    private List<String> headers = new ArrayList<>();

    @Option(
            names = "--gateway",
            paramLabel = "NAMESPACE/NAME",
            description = "Default: each Gateway that has a listener for the request.")
    private String gateway = "";

    @Mixin
    private FileOptions files;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private ClusterOptions cluster;

    @Mixin
    private SettingOptions options;

    private enum Format {
        TEXT,
        JSON
    }

    @Override
    public Integer call() throws InterruptedException {
        WebRequest request = parse(words.size() == 1 ? "GET" : words.get(0), words.get(words.size() - 1), headers);
        LoadedTopology loaded =
                LoadedTopology.take(files, cluster, options, spec.commandLine().getErr()::println);
        String named = gateway.isEmpty() || gateway.contains("/")
                ? gateway
                : files.namespace().orElse(loaded.namespace()) + "/" + gateway;
        print(loaded, request, named, format == Format.JSON, spec.commandLine().getOut());
        return 0;
    }

    static WebRequest parse(String method, String url, List<String> headers) {
        return refusing(() -> WebRequest.parse(method, url, headers));
    }

    /** @param gateway empty for all */
    static void print(LoadedTopology loaded, WebRequest request, String gateway, boolean json, PrintWriter out) {
        Journey journey = refusing(() -> Journey.of(loaded.topology(), request, gateway));
        (json
                        ? List.of(JsonText.pretty(journey.toJson()))
                        : JourneyText.of(journey, loaded.topology(), loaded.manifests()))
                .forEach(out::println);
        out.flush();
    }

    private static <T> T refusing(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw new CannotRunException(String.valueOf(e.getMessage()), e);
        }
    }
}
