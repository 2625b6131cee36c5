package dev.drover.routing.rbac;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a jq expression into tokens, and keeps a position among them. A string is one token, with its quotes. */
final class JqTokens {
    static final String END = "";

    private static final Pattern TOKEN =
            Pattern.compile("#.*|\\s+|\\d+(\\.\\d+)?|[$@]?\\w+|//=|//|[-=!<>|+*/]=|(?s:.)");

    /** Signals syntax that {@link JqShapes} does not know. */
    static final class UnexpectedToken extends RuntimeException {}

    private final List<String> tokens = new ArrayList<>();

    /** The positions of the tokens that directly follow a dot. Only this tells {@code .as} from {@code . as}. */
    private final Set<Integer> afterDot = new HashSet<>();

    private int position;

    JqTokens(String expression) {
        Matcher matcher = TOKEN.matcher(expression);
        for (int start = 0; matcher.find(start); ) {
            int end = matcher.group().equals("\"") ? endOfString(expression, matcher.end()) : matcher.end();
            String token = expression.substring(start, end);
            if (!token.isBlank() && !token.startsWith("#")) {
                if (start > 0 && expression.charAt(start - 1) == '.') {
                    afterDot.add(tokens.size());
                }
                tokens.add(token);
            }
            start = end;
        }
    }

    /** Returns the index after a string's closing quote. An interpolation in the string may hold further strings. */
    private static int endOfString(String text, int start) {
        int depth = 0;
        int index = start;
        while (index < text.length()) {
            char next = text.charAt(index++);
            if (depth == 0 && next == '"') {
                return index;
            } else if (depth == 0 && next == '\\') {
                depth = text.startsWith("(", index++) ? 1 : 0;
            } else if (next == '"') {
                index = endOfString(text, index);
            } else if (depth > 0 && (next == '(' || next == ')')) {
                depth += next == '(' ? 1 : -1;
            }
        }
        throw new UnexpectedToken();
    }

    String peek() {
        return position < tokens.size() ? tokens.get(position) : END;
    }

    String next() {
        if (position >= tokens.size()) {
            throw new UnexpectedToken();
        }
        return tokens.get(position++);
    }

    /** Reads the name of a variable, with its dollar sign. */
    String variable() {
        if (!peek().startsWith("$")) {
            throw new UnexpectedToken();
        }
        return next();
    }

    /** Moves past the next token if it is the given one, and returns whether it was. */
    boolean skip(String token) {
        boolean found = peek().equals(token);
        position += found ? 1 : 0;
        return found;
    }

    void expect(String token) {
        if (!skip(token)) {
            throw new UnexpectedToken();
        }
    }

    boolean fieldNameFollows() {
        return afterDot.contains(position) && peek().matches("(?s)[\"\\w].*");
    }

    List<String> since(int start) {
        return tokens.subList(start, position);
    }

    int position() {
        return position;
    }

    void moveTo(int target) {
        position = target;
    }
}
