package dev.drover.engine.run;

import dev.drover.component.model.result.ChangePreview;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * This record describes one use of an operation to the {@link OperationGuard}.
 *
 * @param operation the scheme and the operation, such as {@code helm:upgrade}
 * @param subject the name of the thing that the call concerns. It must never include the thing's data, because calls
 *     are logged.
 * @param detail describes what a side effect would change, without secrets. Only {@code drover plan} asks for it.
 * @param preview works out what the side effect would do to a cluster's objects, if it can. That may take long, and
 *     only {@code drover plan} asks for it.
 */
public record OperationCall(
        String operation,
        OperationAccess access,
        String subject,
        Supplier<String> detail,
        Supplier<Optional<ChangePreview>> preview) {
    public OperationCall(String operation, OperationAccess access, String subject) {
        this(operation, access, subject, () -> "", Optional::empty);
    }

    /** Returns whether this is a call of one of Camel's own components, be it a side effect or a read. */
    boolean isOfCamelComponent() {
        return access == OperationAccess.EXTERNAL || operation.endsWith(":read") || operation.equals("camel:mark");
    }

    public OperationCall withDetail(Supplier<String> change) {
        return new OperationCall(operation, access, subject, change, preview);
    }

    public OperationCall withPreview(Supplier<Optional<ChangePreview>> changes) {
        return new OperationCall(operation, access, subject, detail, changes);
    }

    @Override
    public String toString() {
        return (operation + " " + subject).strip();
    }
}
