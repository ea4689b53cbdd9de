package dev.serai.camel.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.serai.camel.pass.Place;
import dev.serai.resource.JsonText;
import dev.serai.resource.Snapshot;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** One compiled jq program. It may run on many threads at once. */
final class JqProgram {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Pattern VARIABLE = Pattern.compile("\\$([A-Za-z_]\\w*)");
    private static final Scope BUILTINS = builtins();

    private final JsonQuery query;
    private final List<String> variables;

    JqProgram(String text) {
        try {
            this.query = JsonQuery.compile(text, Versions.JQ_1_6);
        } catch (JsonQueryException e) {
            Throwable fault = Objects.requireNonNullElse(e.getCause(), e);
            throw new IllegalArgumentException("the jq expression is not valid: "
                    + String.valueOf(fault.getMessage()).lines().findFirst().orElse(""));
        }
        this.variables = VARIABLE.matcher(text)
                .results()
                .map(name -> name.group(1))
                .distinct()
                .toList();
    }

    /** The exchange's variables are there as {@code $name}, and its headers as {@code header("Name")}. */
    List<@Nullable Object> run(@Nullable Object input, Exchange exchange) {
        Scope scope = Scope.newChildScope(BUILTINS);
        for (String name : variables) {
            scope.setValue(name, tree(exchange.getVariable(name)));
        }
        scope.addFunction(
                "header",
                1,
                (caller, arguments, in, path, output, version) -> arguments
                        .get(0)
                        .apply(
                                caller,
                                in,
                                name -> output.emit(tree(exchange.getMessage().getHeader(name.asText())), null)));
        List<@Nullable Object> results = new ArrayList<>();
        try {
            query.apply(scope, tree(input), result -> {
                stopIfCutOff();
                results.add(JsonText.parse(result.toString()).copy());
            });
        } catch (JsonQueryException e) {
            throw new IllegalArgumentException("jq failed: " + Text.cut(String.valueOf(e.getMessage()), 500));
        }
        return results;
    }

    private static JsonNode tree(@Nullable Object value) {
        if (value instanceof Snapshot) {
            throw new IllegalArgumentException("jq cannot read a batch's snapshot; use cluster:list first");
        }
        return value == null ? NullNode.getInstance() : MAPPER.valueToTree(value);
    }

    private static Scope builtins() {
        Scope scope = Scope.newEmptyScope();
        Map<String, Function> functions = BuiltinFunctionLoader.getInstance().listFunctions(Versions.JQ_1_6, scope);
        functions.putAll(JqRegex.functions(scope));
        functions.put("implode/0", (caller, arguments, in, path, output, version) -> output.emit(implode(in), null));
        functions.forEach((name, function) ->
                scope.addFunction(name, (caller, arguments, in, path, output, version) -> {
                    stopIfCutOff();
                    function.apply(
                            caller,
                            arguments,
                            in,
                            path,
                            (result, at) -> {
                                stopIfCutOff();
                                output.emit(result, at);
                            },
                            version);
                }));
        return scope;
    }

    /** jackson-jq's own damages the characters beyond U+FFFF. */
    private static JsonNode implode(JsonNode points) throws JsonQueryException {
        if (!points.isArray()
                || !points.valueStream()
                        .allMatch(point -> point.canConvertToInt() && Character.isValidCodePoint(point.asInt()))) {
            throw new JsonQueryException("implode needs a list of code points");
        }
        int[] all = points.valueStream().mapToInt(JsonNode::asInt).toArray();
        return TextNode.valueOf(new String(all, 0, all.length));
    }

    /** Throws what jq's {@code try} cannot catch. */
    private static void stopIfCutOff() {
        if (Thread.currentThread().isInterrupted() || Place.isCurrentCutOff()) {
            throw new CancellationException("jq was stopped");
        }
    }
}
