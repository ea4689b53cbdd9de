package dev.serai.manifests;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.serai.resource.CannotRunException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.OptionalInt;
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

    private Syntax() {}

    static List<Composer.Parsed> parse(Input input) {
        try {
            Composer composer = new Composer(input);
            try (Reader text = open(input, composer)) {
                json(text, composer);
            } catch (JsonProcessingException | CharacterCodingException notJson) {
                return yaml(input);
            }
            return composer.documents();
        } catch (IOException e) {
            throw Input.unreadable(input.name(), e);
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

    private static List<Composer.Parsed> yaml(Input input) throws IOException {
        Composer composer = new Composer(input);
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize((int) Math.min(BUFFER, input.size() + 2))
                .build();
        try (Reader text = open(input, composer)) {
            Parser parser = new ParserImpl(settings, new TabScanner(settings, new StreamReader(settings, text)));
            parser.forEachRemaining(event -> compose(event, composer));
        } catch (YamlEngineException e) {
            throw refusal(e, input, composer);
        }
        return composer.documents();
    }

    private static void compose(Event event, Composer composer) {
        composer.at(event.getStartMark().orElseThrow().getLine() + 1);
        switch (event.getEventId()) {
            case MappingStart, SequenceStart ->
                composer.start(event.getEventId() == Event.ID.MappingStart, anchor(event));
            case MappingEnd, SequenceEnd -> composer.end();
            case Scalar -> {
                ScalarEvent scalar = (ScalarEvent) event;
                if (scalar.isPlain()
                        && NoBreakSpaces.spoil(scalar.getValue(), composer.awaitsKey(), composer.isBesideKey())) {
                    throw composer.refuse(NoBreakSpaces.COMPLAINT);
                }
                composer.scalar(value(scalar), anchor(event));
            }
            case Alias -> composer.alias(((AliasEvent) event).getAlias().getValue());
            default -> {}
        }
    }

    private static String anchor(Event event) {
        return ((NodeEvent) event).getAnchor().map(Anchor::getValue).orElse("");
    }

    private static @Nullable Object value(ScalarEvent scalar) {
        boolean typed = scalar.getTag()
                .map(tag -> List.of(Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL).contains(new Tag(tag)))
                .orElse(scalar.isPlain());
        return typed ? Scalars.plain(scalar.getValue()) : scalar.getValue();
    }

    // The library's own message quotes the text round the fault, which may be a Secret's.
    private static CannotRunException refusal(YamlEngineException failure, Input input, Composer composer) {
        if (failure instanceof MarkedYamlEngineException marked) {
            int line = marked.getProblemMark().map(Mark::getLine).orElse(0) + 1;
            OptionalInt spoilt = NoBreakSpaces.among(input, Math.min(line, composer.line()), line);
            if (spoilt.isPresent()) {
                return new Source(input.name(), spoilt.getAsInt()).refuse(NoBreakSpaces.COMPLAINT);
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
