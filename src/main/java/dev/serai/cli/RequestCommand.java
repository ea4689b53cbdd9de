package dev.serai.cli;

import dev.serai.cli.request.AnswersText;
import dev.serai.model.Request;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import dev.serai.review.LoadedTopology;
import dev.serai.traffic.Answers;
import dev.serai.traffic.RequestParser;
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
    private TopologyOptions input;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "Default: text.")
    private Format format = Format.TEXT;

    private enum Format {
        TEXT,
        JSON
    }

    @Override
    public Integer call() throws InterruptedException {
        Request request = parse(words.size() == 1 ? "GET" : words.get(0), words.get(words.size() - 1), headers);
        LoadedTopology loaded = input.load(false);
        String named = gateway.isEmpty() || gateway.contains("/")
                ? gateway
                : input.namespace().orElse(loaded.namespace()) + "/" + gateway;
        print(loaded, request, named, format == Format.JSON, spec.commandLine().getOut());
        return 0;
    }

    static Request parse(String method, String url, List<String> headers) {
        return refusing(() -> RequestParser.parse(method, url, headers));
    }

    /** @param gateway empty for all */
    static void print(LoadedTopology loaded, Request request, String gateway, boolean json, PrintWriter out) {
        Answers answers = refusing(() -> loaded.answer(request, gateway));
        (json ? List.of(JsonText.pretty(answers.toJson())) : AnswersText.of(answers, loaded)).forEach(out::println);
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
