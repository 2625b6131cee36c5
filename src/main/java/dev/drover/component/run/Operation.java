package dev.drover.component.run;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.Problem;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** One of the operations of a component, named by the path of an endpoint's URI. */
public interface Operation {

    String name();

    Access access();

    /** The options that an endpoint for this operation must have, with spaces between them and a bar between alternatives. */
    String required();

    /** As it stands in a URI. */
    default String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The operation that a URI names. A wrong name or a missing option fails when the route loads. */
    static <O extends Operation> O named(String scheme, String word, O[] operations, Map<String, Object> options) {
        O operation = Stream.of(operations)
                .filter(candidate -> candidate.word().equals(word))
                .findFirst()
                .orElseThrow(() -> new Problem("%s:%s is not an operation. Use one of %s."
                        .formatted(
                                scheme,
                                word,
                                Stream.of(operations).map(Operation::word).collect(joining(", ")))));
        for (String option : operation.required().split(" ", -1)) {
            if (!option.isEmpty() && Stream.of(option.split("\\|", -1)).noneMatch(options::containsKey)) {
                throw new Problem("%s:%s needs the option %s.".formatted(scheme, word, option.replace("|", " or ")));
            }
        }
        return operation;
    }
}
