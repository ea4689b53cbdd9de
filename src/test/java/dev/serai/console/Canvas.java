package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import java.util.List;

/** A drawing of the page, as Cytoscape holds it. */
record Canvas(Browser browser, String selector) {
    Json run(String script, Object... arguments) throws Exception {
        return browser.run(
                "const stage = document.querySelector('" + selector + "'), cy = stage._cyreg.cy; " + script, arguments);
    }

    /** Of the nodes that a Cytoscape selector finds; none while the drawing is not that of the address. */
    List<String> labels(String nodes) throws Exception {
        return run("return stage.closest('.pending') ? [] : cy.$(arguments[0]).map(node => node.data('label'))", nodes)
                .texts();
    }

    List<String> labels() throws Exception {
        return labels("node");
    }

    /** Waits for the drawing to stand still: Cytoscape follows a stage's new size, as under a banner, a moment later. */
    void click(String node) throws Exception {
        eventually(() -> assertThat(
                        run("return [cy.width() - stage.clientWidth, cy.height() - stage.clientHeight].map(Math.round)")
                                .items())
                .allMatch(lag -> lag.integer(-1) == 0));
        List<Json> point = run(
                        "const at = cy.$(arguments[0]).renderedPosition(), box = stage.getBoundingClientRect();"
                                + " return [box.left + at.x, box.top + at.y].map(Math.round)",
                        node)
                .items();
        browser.clickAt(point.get(0).integer(0), point.get(1).integer(0));
    }

    /** Every box is on the stage, the stage is in the window, and the text has at least 9 px. */
    void assertWholeAndLegible() {
        eventually(() -> {
            Json seen = run("""
                    const all = cy.nodes().renderedBoundingBox(), box = stage.getBoundingClientRect();
                    return {text: Math.floor(cy.nodes()[0].numericStyle('font-size') * cy.zoom()),
                      room: [all.x1, all.y1, box.width - all.x2, box.height - all.y2, innerWidth - box.right].map(Math.round)}
                    """);
            assertThat(seen.get("text").integer(0)).isGreaterThanOrEqualTo(9);
            assertThat(seen.get("room").items()).allMatch(room -> room.integer(-1) >= 0);
        });
    }
}
