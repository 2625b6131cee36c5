package dev.drover.engine.run;

import dev.drover.component.model.DroverException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says at which file and line a custom route has failed, and why. It travels as a suppressed exception of the failure
 * itself, so that {@code doCatch} and {@code onException} still see the failure's own class.
 */
public final class StepFailure extends RuntimeException {
    private StepFailure(String message) {
        super(message, /* cause= */ null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }

    /** Adds a location to a failure. The first location stays, because it is that of the innermost step. */
    public static void locate(Throwable failure, String location, String cause) {
        if (in(failure).isEmpty()) {
            failure.addSuppressed(new StepFailure(location + ": " + cause));
        }
    }

    /** Describes a route's failure in one line, which starts with the file and line if they are known. */
    public static String describe(Throwable failure) {
        return in(failure).map(Throwable::getMessage).orElseGet(() -> DroverException.describe(failure));
    }

    private static Optional<Throwable> in(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .flatMap(cause -> Stream.of(cause.getSuppressed()))
                .filter(StepFailure.class::isInstance)
                .findFirst();
    }
}
