package dev.drover.routing.source;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import dev.drover.component.model.DroverException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reports route files, templates or test cases that cannot be used, with a {@link Diagnostic} for each error. */
public final class InvalidFilesException extends DroverException {

    private final List<Diagnostic> errors;

    public InvalidFilesException(List<Diagnostic> errors) {
        super(errors.stream().map(Diagnostic::toString).collect(joining("\n")));
        this.errors = List.copyOf(errors);
    }

    public InvalidFilesException(Diagnostic error) {
        this(List.of(error));
    }

    public List<Diagnostic> errors() {
        return errors;
    }

    /** Returns the exception of this class that caused a failure. Its location is more exact than a caller's. */
    public static Optional<InvalidFilesException> causing(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .filter(InvalidFilesException.class::isInstance)
                .map(InvalidFilesException.class::cast)
                .findFirst();
    }

    /** Throws an exception with these errors, unless there are none. */
    public static void throwIfAny(Stream<Diagnostic> errors) {
        List<Diagnostic> all = errors.toList();
        if (!all.isEmpty()) {
            throw new InvalidFilesException(all);
        }
    }

    /** Runs an action, and returns the errors that it throws, or an empty list if it succeeds. */
    public static List<Diagnostic> errorsOf(Runnable step) {
        try {
            step.run();
            return List.of();
        } catch (InvalidFilesException invalid) {
            return invalid.errors;
        }
    }
}
