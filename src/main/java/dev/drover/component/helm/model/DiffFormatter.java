package dev.drover.component.helm.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the lines of {@code drover plan --diff}: one for each object, followed by the fields that would change. */
public final class DiffFormatter {
    private static final String MASK = "***";
    private static final int MAX_VALUE_LENGTH = 400;

    private DiffFormatter() {}

    public static String created(Object object) {
        return "+ " + object;
    }

    public static String deleted(Object object) {
        return "- " + object;
    }

    /** Names the CRDs that would be written. Their schemas are too long to show. */
    public static List<String> ofCrds(List<CrdChange> changes, String warning) {
        List<String> lines = new ArrayList<>();
        for (CrdChange change : changes) {
            if (change.writes()) {
                lines.add((change.action() == CrdChange.Action.CREATE ? "+ " : "~ ") + change.crd());
            }
        }
        if (!warning.isEmpty()) {
            lines.add("! " + warning);
        }
        return lines;
    }

    public static List<String> changed(KubeObject object, List<FieldChange> changes, SecretRedactor secrets) {
        List<String> lines = new ArrayList<>(changes.isEmpty() ? List.of() : List.of("~ " + object));
        for (FieldChange change : changes) {
            boolean shown = change.mayShowValues(object.kind(), secrets);
            if (change.mayShowLines(object.kind(), secrets)
                    && change.actual() instanceof String before
                    && change.expected() instanceof String after
                    && (before + after).contains("\n")) {
                lines.add("    " + change.path() + ":");
                lines.addAll(changedLines(before.lines().toList(), after.lines().toList()));
            } else {
                lines.add("    %s: %s -> %s"
                        .formatted(change.path(), text(change.actual(), shown), text(change.expected(), shown)));
            }
        }
        return lines;
    }

    /**
     * Shows the lines that only one of two texts has. Such a text is often a configuration file, so a line that has a
     * word such as "password" is masked.
     */
    private static List<String> changedLines(List<String> before, List<String> after) {
        return Stream.concat(linesOnlyIn(before, after, "-"), linesOnlyIn(after, before, "+"))
                .toList();
    }

    private static Stream<String> linesOnlyIn(List<String> lines, List<String> others, String sign) {
        Set<String> common = Set.copyOf(others);
        return lines.stream()
                .filter(line -> !common.contains(line))
                .map(line -> "      %s %s"
                        .formatted(sign, SecretRedactor.sensitive(line) || FieldChange.setsSecret(line) ? MASK : line));
    }

    private static String text(@Nullable Object value, boolean shown) {
        if (value == null) {
            return "unset";
        }
        return shown ? DroverException.shorten(Json.text(value), MAX_VALUE_LENGTH) : MASK;
    }
}
