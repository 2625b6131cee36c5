package dev.drover.app;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Holds the option with which a command that writes roles is told whom to bind them to. */
final class ServiceAccountOption {
    @Option(
            names = "--service-account",
            paramLabel = "NAMESPACE/NAME",
            description = "Drover's ServiceAccount. With this option, each role gets a binding to it.")
    Optional<String> given = Optional.empty();

    Optional<ObjectRef> account() {
        return given.map(key -> {
            ObjectRef account = ObjectRef.ofKey("serviceaccounts", key);
            if (!ObjectNames.isLabel(account.namespace()) || !ObjectNames.isSubdomain(account.name())) {
                throw new DroverException(
                        "--service-account takes NAMESPACE/NAME, such as drover/drover, and not \"%s\"."
                                .formatted(key));
            }
            return account;
        });
    }
}
