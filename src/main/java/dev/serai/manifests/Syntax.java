package dev.serai.manifests;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.serai.resource.CannotRunException;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Text to documents. As for kubectl, a text is a run of JSON values (what jq prints, which is no YAML) or else YAML. */
final class Syntax {
    private static final JsonFactory JSON = new JsonFactory();

    // The YAML scanner copies an unfinished scalar at each refill, so a small buffer makes a long one quadratic.
    private static final int BUFFER = 1 << 17;
    private static final LoadSettings SHORT = settings(1 << 10);

    /** What aliases may add to a file, beyond ten times its size. */
    private static final long ALIAS_ALLOWANCE = 4L << 20;

    private static final char NO_BREAK = '\u00A0';

    /** Where a no-break space, which text pasted from a page has and YAML takes for a letter, was meant as a plain one. */
    private static final Pattern PASTED = Pattern.compile("^[ -]*\u00A0|^[ -]*[\\w./-]{1,320}(:\u00A0|\u00A0(:|$))");

    private static final String RETYPE =
            "a no-break space stands where YAML needs a plain one, as after a key's colon; type the space again";

    private Syntax() {}

    /** @throws CannotRunException with the name and the line; it never quotes a value */
    static List<Composer.Parsed> parse(Input input) {
        return Pieces.parse(input).orElseGet(() -> whole(input));
    }

    private static List<Composer.Parsed> whole(Input input) {
        long aliases = Math.min(Input.MAX_BYTES - input.size(), ALIAS_ALLOWANCE + 10 * input.size());
        try {
            Composer composer = new Composer(input.name(), aliases);
            try (Reader text = open(input, composer)) {
                json(text, composer);
                return composer.documents();
            } catch (JsonProcessingException | CharacterCodingException notJson) {
                composer = new Composer(input.name(), aliases);
            }
            try (Reader text = open(input, composer)) {
                yaml(text, Math.min(BUFFER, input.size()), composer);
                return composer.documents();
            } catch (YamlEngineException e) {
                throw refusal(e, input, composer);
            }
        } catch (IOException e) {
            throw Input.unreadable(input.name(), e);
        }
    }

    /** Empty if the text cannot be read by itself. */
    static Optional<List<Composer.Parsed>> piece(String text) {
        if (text.length() > Composer.MAX_OBJECT) {
            return Optional.empty();
        }
        Composer composer = new Composer("", 10L * text.length());
        try {
            // All at once: the scanner fails if a buffer ends within a surrogate pair.
            yaml(new StringReader(text), text.length(), composer);
            return Optional.of(composer.documents());
        } catch (YamlEngineException | CannotRunException e) {
            return Optional.empty();
        }
    }

    private static void json(Reader text, Composer composer) throws IOException {
        try (JsonParser parser = JSON.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                composer.at(parser.currentTokenLocation().getLineNr());
                switch (token) {
                    case START_OBJECT, START_ARRAY -> composer.start(token == JsonToken.START_OBJECT, "");
                    case END_OBJECT, END_ARRAY -> composer.end();
                    case FIELD_NAME, VALUE_STRING -> composer.scalar(parser.getText(), "");
                    default -> composer.scalar(Scalars.plain(parser.getText()), "");
                }
            }
        }
    }

    private static void yaml(Reader text, long size, Composer composer) {
        LoadSettings settings = size < SHORT.getBufferSize() ? SHORT : settings((int) size + 2);
        Parser parser = new ParserImpl(settings, new TabScanner(settings, new StreamReader(settings, text)));
        while (parser.hasNext()) {
            compose(parser.next(), composer);
        }
    }

    private static LoadSettings settings(int buffer) {
        return LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(buffer)
                .build();
    }

    private static void compose(Event event, Composer composer) {
        composer.at(event.getStartMark().orElseThrow().getLine() + 1);
        switch (event.getEventId()) {
            case MappingStart, SequenceStart ->
                composer.start(event.getEventId() == Event.ID.MappingStart, anchor(event));
            case MappingEnd, SequenceEnd -> composer.end();
            case Scalar -> {
                ScalarEvent scalar = (ScalarEvent) event;
                if (scalar.isPlain() && !composer.isBesideKey() && isPasted(scalar.getValue())) {
                    throw composer.refuse(RETYPE);
                }
                composer.scalar(value(scalar), anchor(event));
            }
            case Alias -> composer.alias(((AliasEvent) event).getAlias().getValue());
            default -> {}
        }
    }

    private static boolean isPasted(String text) {
        return text.indexOf(NO_BREAK) >= 0 && PASTED.matcher(text).find();
    }

    private static String anchor(Event event) {
        return ((NodeEvent) event).getAnchor().map(Anchor::getValue).orElse("");
    }

    private static @Nullable Object value(ScalarEvent scalar) {
        Optional<String> tag = scalar.getTag();
        boolean typed = tag.isEmpty()
                ? scalar.isPlain()
                : List.of(Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL).contains(new Tag(tag.get()));
        return typed ? Scalars.plain(scalar.getValue()) : scalar.getValue();
    }

    // The library's own message quotes the text round the fault, which may be a Secret's.
    private static CannotRunException refusal(YamlEngineException failure, Input input, Composer composer)
            throws IOException {
        if (failure instanceof MarkedYamlEngineException marked) {
            int line = marked.getProblemMark().map(Mark::getLine).orElse(0) + 1;
            try (BufferedReader text = input.lines()) {
                int first = Math.min(line, composer.line());
                List<String> near =
                        text.lines().skip(first - 1L).limit(line - first + 1L).toList();
                for (int i = 0; i < near.size(); i++) {
                    if (isPasted(near.get(i))) {
                        return new Source(input.name(), first + i).refuse(RETYPE);
                    }
                }
            } catch (UncheckedIOException notText) {
                failure.addSuppressed(notText);
            }
            String context = marked.getContextMark()
                    .filter(mark -> mark.getLine() + 1 != line)
                    .map(mark -> " " + marked.getContext() + " that starts on line " + (mark.getLine() + 1))
                    .orElse("");
            return new Source(input.name(), line)
                    .refuse("syntax error" + context + ": " + marked.getProblem()
                            + "; check the indentation, quotes and brackets");
        }
        if (failure instanceof ReaderException unprintable) {
            return composer.refuse(String.format(
                    "character U+%04X is not allowed, here or further down; remove it, or save the file as UTF-8",
                    unprintable.getCodePoint()));
        }
        if (failure.getCause() instanceof CharacterCodingException) {
            return composer.refuse("the text is not UTF-8, here or further down; save the file as UTF-8");
        }
        return composer.refuse("cannot read on: " + failure.getMessage());
    }

    private static Reader open(Input input, Composer composer) throws IOException {
        return new FilterReader(new YamlUnicodeReader(input.opener().open())) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                composer.took(Math.max(0, count));
                return count;
            }
        };
    }
}
