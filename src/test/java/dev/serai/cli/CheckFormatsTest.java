package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.serai.resource.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reviewer sees, and how findings are lived with. */
class CheckFormatsTest {
    private static final String HOSTILE = "a`b``\\n::error::%0A<img src=x>@octocat[x](y){0}";

    @TempDir
    private Path folder;

    private ShopCopy shop;

    @BeforeEach
    void copyTheShop() {
        shop = GitRepository.in(folder).shop("my shop,eu");
    }

    /** One error with a hostile name, one finding that the change accepts, and one request that changes. */
    private Checked review(String format) {
        shop.edit("routes.yaml", "[reviews.shops.example.com]", "[\"" + HOSTILE + "\"]")
                .edit("routes.yaml", "- {name: storefront, port: 8080}", "- {name: reviews, port: 8080}")
                .edit(
                        "tls.yaml",
                        "name: partner-trial",
                        "name: partner-trial\n  annotations: {serai.dev/accept: Conflicted}");
        Checked checked = Checked.run("--base", ShopCopy.SHOP, "-f", shop, "-o", format);
        assertThat(checked.status()).as(checked.err()).isEqualTo(1);
        assertThat(checked.out()).doesNotContain("ConfigMap", "digraph");
        return checked;
    }

    private String line(String file, String text) {
        return shop.find(file, text).replaceFirst(".*:", "");
    }

    @Test
    void githubGetsOneCommandForEachFinding() {
        assertThat(review("github").out().lines())
                .satisfiesExactly(
                        error -> assertThat(error)
                                .startsWith("::error file=my shop%2Ceu/routes.yaml,line="
                                        + line("routes.yaml", "octocat") + ",title=NoMatchingListenerHostname::")
                                .contains("\\n::error::%250A"),
                        accepted -> assertThat(accepted)
                                .startsWith("::warning file=my shop%2Ceu/tls.yaml")
                                .contains("title=Conflicted (accepted by this change)::"),
                        requests -> assertThat(requests)
                                .startsWith("::notice title=Requests that change::GET https://www.shop.example.com/"),
                        summary -> assertThat(summary)
                                .endsWith(
                                        "1 new error, 0 new warnings, 1 accepted (1 by this change). Covered 4 routes; nothing was left unread."));
    }

    @Test
    void markdownKeepsUsersTextInCodeSpans() {
        String markdown = review("markdown").out();

        assertThat(markdown)
                .contains("#### Findings", "#### Accepted by this change", "#### Requests that change", "@octocat");
        assertThat(markdown.replaceAll("(?<!`)(`+)(?!`).*?(?<!`)\\1(?!`)", ""))
                .doesNotContain("octocat", "<img", "`", "shop");
    }

    @Test
    void sarifFitsItsSchema() throws IOException {
        Checked checked = review("sarif");

        try (InputStream schema = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            JsonSchema sarif =
                    JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(schema);
            assertThat(sarif.validate(checked.out(), InputFormat.JSON)).isEmpty();
            assertThat(sarif.validate(checked.out().replace("\"note\"", "\"notice\""), InputFormat.JSON))
                    .isNotEmpty();
        }
        List<Json> results =
                checked.json().get("runs").items().get(0).get("results").items();
        assertThat(results)
                .extracting(result ->
                        result.get("level").text() + " " + result.get("ruleId").text() + " "
                                + result.get("suppressions").exists())
                .startsWith(
                        "error NoMatchingListenerHostname false",
                        "warning Conflicted true",
                        "note RequestChanged false");
        Json place = results.get(0).get("locations").items().get(0).get("physicalLocation");
        assertThat(place.get("artifactLocation", "uri").text()).isEqualTo("my%20shop%2Ceu/routes.yaml");
        assertThat(place.get("region", "startLine")).hasToString(line("routes.yaml", "octocat"));
        assertThat(results.get(0).get("message", "text").text()).contains("\\[x\\](y){{0}}");
    }

    @Test
    void anAcceptedFindingIsShownAndCountedButDoesNotFail() {
        shop.edit(
                "tls.yaml",
                "name: partner-trial",
                "name: partner-trial\n  annotations: {serai.dev/accept: 'Overridden, Conflicted'}");

        Checked alone = Checked.run("-f", shop, "--severity", "NoMatchingListenerHostname=warning");
        Checked takenBack = Checked.run("--base", shop, "-f", ShopCopy.SHOP, "-ojson");

        assertThat(alone.status()).as(alone.err()).isZero();
        assertThat(alone.out())
                .contains(
                        "warning: HTTPRoute shop/reviews",
                        "accepted: GatewayTLSPolicy edge/partner-trial: Conflicted",
                        "0 errors, 1 warning, 1 accepted.");
        assertThat(takenBack.findings()).containsExactly("error Conflicted edge/partner-trial");
        assertThat(takenBack.status()).isEqualTo(1);
    }

    @Test
    void severityTurnsOffAndRaisesAlsoTheReasonOfAnOwnRoute() {
        Checked checked = Checked.run(
                "-f",
                shop,
                "-ojson",
                "--routes",
                "examples/routes",
                "--jobs",
                "gateway-class,tls-policy",
                "--severity",
                "Conflicted=off",
                "--severity",
                "NoOwner=warning");

        assertThat(checked.findings()).as(checked.err()).containsExactly("warning NoOwner contour");
        assertThat(checked.status()).isZero();
    }

    @Test
    void aMisspeltReasonIsRefused() {
        Checked flag = Checked.run("-f", shop, "--severity", "Conflited=off");
        Checked level = Checked.run("-f", shop, "--severity", "Conflicted=of");
        shop.edit(
                "tls.yaml",
                "name: partner-trial",
                "name: partner-trial\n  annotations: {serai.dev/accept: conflicted}");
        Checked annotation = Checked.run("-f", shop);

        assertThat(List.of(flag, level, annotation)).allMatch(checked -> checked.status() == 2);
        assertThat(flag.err()).contains("\"Conflited\", which is no reason; write Conflicted");
        assertThat(level.err()).contains("REASON=off");
        assertThat(annotation.err()).contains(shop.find("tls.yaml", "serai.dev/accept"), "write Conflicted");
    }

    @Test
    void aDeletionAmongFilesIsFollowedPastFinalizers() {
        shop.edit("policies.yaml", "name: customer-login", "name: customer-login\n  finalizers: [kuadrant.io/cleanup]");

        Checked checked = Checked.run("-f", shop, "--delete", "authpolicy/customer-login");
        Checked typo = Checked.run("-f", shop, "--delete", "gtw/pubic");

        assertThat(checked.out())
                .as(checked.err())
                .contains("shop/checkout: AuthPolicyLost", "the deletion of AuthPolicy shop/customer-login");
        assertThat(typo.err()).contains("There is no gtw \"pubic\"", "edge/public");
    }
}
