package dev.serai.cli;

import static dev.serai.cli.ShopCopy.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExposureTest {
    private static List<String> rows(Object... flags) {
        return Invocation.of(Stream.concat(Stream.of("exposure", "-ojson"), Stream.of(flags))
                        .toArray())
                .json()
                .get("rows")
                .items()
                .stream()
                .map(row -> (row.get("rule").text() + " " + row.get("listener").text()).replaceAll("\\S*/", "") + " "
                        + row.get("protection", "authentication", "state").text())
                .toList();
    }

    @Test
    void eachListenerAndRuleHasARow() {
        assertThat(rows("-f", SHOP, "-n", "shop"))
                .containsExactly(
                        "blog#rule-1 blog#https off",
                        "blog#rule-2 blog#https off",
                        "checkout#rule-1 public#partners on",
                        "checkout#rule-1 public#web on",
                        "storefront#rule-1 public#web off");
        assertThat(rows("-f", SHOP, "-n", "shop", "--without", "authentication"))
                .containsExactly(
                        "blog#rule-1 blog#https off", "blog#rule-2 blog#https off", "storefront#rule-1 public#web off");
        assertThat(rows("-f", SHOP, "-n", "shop", "--without", "clientTLS", "--without=backendtls"))
                .hasSize(4);
        assertThat(rows("-f", SHOP, "-n", "istio-system")).isEmpty();
    }

    @Test
    void aRouteWhoseGatewayIsAbsentIsListedAsUnknown(@TempDir Path folder) {
        ShopCopy shop = ShopCopy.in(folder).write("gateway.yaml", "").write("blog.yaml", "");

        assertThat(rows("-f", shop, "-n", "shop", "--without", "authentication"))
                .containsExactly("reviews#rule-1 public#web unknown", "storefront#rule-1 public#web unknown");
    }

    @Test
    void aCellThatStartsLikeAFormulaStaysText(@TempDir Path folder) {
        ShopCopy shop = ShopCopy.in(folder)
                .edit(
                        "routes.yaml",
                        "- path: {type: PathPrefix, value: /orders}",
                        "- method: \"=SUM(1,\\\"2\\\")\\n\"");

        assertThat(Invocation.of("exposure", "-f", shop, "-ocsv").out().lines())
                .startsWith(
                        "listener,rule,hostnames,matches,backends,authentication,authorization,rateLimit,clientTLS,backendTLS")
                .anyMatch(
                        line -> line.endsWith(
                                ",partners.example.com,\"'=SUM(1,\"\"2\"\")\\n prefix /\",Service shop/checkout:8080,on,on,on,on,off"));
    }

    @Test
    void anUnknownProtectionIsRefused() {
        Invocation refused = Invocation.of("exposure", "-f", SHOP, "--without", "login");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("login", "authentication");
    }
}
