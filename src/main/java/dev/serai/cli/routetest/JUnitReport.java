package dev.serai.cli.routetest;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import dev.serai.routetest.TestResult;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit's XML, as CI systems read it: a suite for each file, and a case for each step. */
public final class JUnitReport {
    private JUnitReport() {}

    public static void write(List<TestResult> results, Path file) {
        Map<Path, List<TestResult>> suites = results.stream()
                .collect(Collectors.groupingBy(TestResult::file, LinkedHashMap::new, Collectors.toList()));
        try (OutputStream out = Files.newOutputStream(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            open(xml, "testsuites", "serai test", results);
            for (Map.Entry<Path, List<TestResult>> suite : suites.entrySet()) {
                open(xml, "testsuite", suite.getKey().toString(), suite.getValue());
                for (TestResult result : suite.getValue()) {
                    testCase(xml, result);
                }
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.close();
        } catch (IOException | XMLStreamException e) {
            throw new CannotRunException(Text.line("Cannot write " + file + " (" + e + "); check --junit."), e);
        }
    }

    private static void open(XMLStreamWriter xml, String element, String name, List<TestResult> results)
            throws XMLStreamException {
        xml.writeStartElement(element);
        xml.writeAttribute("name", legal(name));
        xml.writeAttribute("tests", String.valueOf(results.size()));
        xml.writeAttribute(
                "failures",
                String.valueOf(results.stream()
                        .filter(result -> !result.misses().isEmpty())
                        .count()));
        xml.writeAttribute(
                "errors",
                String.valueOf(results.stream()
                        .filter(result -> !result.error().isEmpty())
                        .count()));
    }

    private static void testCase(XMLStreamWriter xml, TestResult result) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(result.file().toString()));
        xml.writeAttribute("name", legal(result.step()));
        xml.writeAttribute(
                "time", BigDecimal.valueOf(result.took().toMillis(), 3).toPlainString());
        if (!result.passed()) {
            boolean ran = result.error().isEmpty();
            xml.writeStartElement(ran ? "failure" : "error");
            xml.writeAttribute(
                    "message", legal(ran ? "Expected " + result.misses().get(0).expected() : result.error()));
            xml.writeCharacters(legal(ran ? String.join("\n", ResultText.details(result)) : result.error()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    // XML has no way to write these, even as references.
    private static String legal(String text) {
        return Text.visible(text).replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?");
    }
}
