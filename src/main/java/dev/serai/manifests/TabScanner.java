package dev.serai.manifests;

import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.ScannerException;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.tokens.Token;

/** Steps over a tab after a colon or at the end of a line. YAML and kubectl allow it; SnakeYAML's scanner stops. */
final class TabScanner implements Scanner {
    private final StreamReader text;
    private final Scanner scanner;
    private @Nullable Token peeked;

    TabScanner(LoadSettings settings, StreamReader text) {
        this.text = text;
        this.scanner = new ScannerImpl(settings, text);
    }

    @Override
    public boolean hasNext() {
        return peekToken().getTokenId() != Token.ID.StreamEnd;
    }

    @Override
    public boolean checkToken(Token.ID choice) {
        return peekToken().getTokenId() == choice;
    }

    @Override
    public boolean checkToken(Token.ID... choices) {
        Token.ID next = peekToken().getTokenId();
        for (Token.ID choice : choices) {
            if (choice == next) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Token peekToken() {
        while (peeked == null) {
            try {
                peeked = scanner.peekToken();
            } catch (ScannerException e) {
                boolean betweenTokens = e.getContextMark().isEmpty() && text.peek() == '\t';
                if (!betweenTokens || indents(e.getProblemMark().orElseThrow())) {
                    throw e;
                }
                text.forward();
            }
        }
        return peeked;
    }

    @Override
    public Token next() {
        Token token = peekToken();
        peeked = null;
        scanner.next();
        return token;
    }

    @Override
    public void resetDocumentIndex() {
        scanner.resetDocumentIndex();
    }

    // The buffer may have been refilled since the line began; such a line is taken to have text.
    private static boolean indents(Mark tab) {
        int lineStart = tab.getPointer() - tab.getColumn();
        return lineStart >= 0 && new String(tab.getBuffer(), lineStart, tab.getColumn()).isBlank();
    }
}
