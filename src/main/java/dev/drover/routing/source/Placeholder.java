package dev.drover.routing.source;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** This record holds a property placeholder, <code>{{…}}</code>, that was found in a route. */
public record Placeholder(String name, SourceLocation location) {

    // Matches {{name}}, unless a backslash escapes it.
    private static final Pattern PATTERN = Pattern.compile("(?<!\\\\)\\{\\{([^{}]*)}}");
    private static final String SECRET = "secret:";

    /** Returns the placeholders that an element needs, which include those of the beans that it uses. */
    public static List<Placeholder> in(RouteElement element) {
        return element.withItsBeans()
                .flatMap(part -> part.item().all())
                .filter(node -> !Set.of("description", "note").contains(node.key()))
                .flatMap(node -> PATTERN.matcher(node.text())
                        .results()
                        .map(match -> new Placeholder(match.group(1), node.location())))
                .toList();
    }

    /** Returns the {@code NAME/KEY} part, if the placeholder names a Secret. */
    public Optional<String> secret() {
        return name.startsWith(SECRET) ? Optional.of(name.substring(SECRET.length())) : Optional.empty();
    }

    /** Returns the name of the setting. For a placeholder that calls a function, the result is the function's name. */
    public String setting() {
        // Drop Camel's leading ? (optional) or ! (negated), and everything from the first colon on.
        return name.replaceFirst("^[?!]", "").replaceFirst("(?s):.*", "");
    }

    /**
     * Returns whether the placeholder is only a setting's name, with no function, no default and no mark as optional.
     */
    public boolean isRequiredSetting() {
        return name.matches("[^:?!]+");
    }

    @Override
    public String toString() {
        return "{{" + name + "}}";
    }
}
