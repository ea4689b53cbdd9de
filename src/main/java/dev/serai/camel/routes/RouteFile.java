package dev.serai.camel.routes;

import java.nio.charset.StandardCharsets;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.spi.Resource;
import org.apache.camel.spi.RoutesBuilderLoader;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/**
 * One version of one route file.
 *
 * @param job the base name, such as {@code gateway-class}
 * @param source its path, or for a packed file its name
 */
public record RouteFile(String job, String source, String text, boolean packed) {
    /** Camel gives the line before the node's content begins, which is one too few where all is on one line. */
    int lineOf(NamedNode node) {
        int line = Math.max(node.getLineNumber(), 0);
        String next = text.lines().skip(line).findFirst().orElse("");
        return next.matches("[\\s-]*" + node.getShortName() + ":\\s*\\{.*") ? line + 1 : line;
    }

    /** Parses it afresh. Beans that it declares are bound in the context; its routes are not added. */
    RouteBuilder parse(CamelContext context) throws Exception {
        Resource resource = ResourceHelper.fromBytes(job + ".camel.yaml", text.getBytes(StandardCharsets.UTF_8));
        RoutesBuilderLoader loader = PluginHelper.getRoutesLoader(context).getRoutesLoader("yaml");
        if (!packed) {
            loader.preParseRoute(resource);
        }
        return (RouteBuilder) loader.loadRoutesBuilder(resource);
    }
}
