package dev.drover.routing.check;

import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.SourceLocation;
import java.util.Optional;

/**
 * This record says where the exchange at a step comes from.
 *
 * @param entry the endpoint that has created the exchange, or empty if that is not known
 * @param detachedBy the step that has handed the exchange on without waiting for it, such as a {@code wireTap}
 * @param ruledOut whether a condition on the resource's kind keeps this exchange from reaching the step
 * @param lastCheckedCall the latest call on the way here that is in a checked file
 */
record ExchangeOrigin(
        Optional<EndpointUri> entry,
        Optional<Detachment> detachedBy,
        boolean ruledOut,
        Optional<EndpointUri> lastCheckedCall) {
    /** This record names a step that hands an exchange on, and does not wait for it. */
    record Detachment(String step, SourceLocation location) {}

    static final ExchangeOrigin UNKNOWN = startedBy(Optional.empty());

    static ExchangeOrigin startedBy(Optional<EndpointUri> entry) {
        return new ExchangeOrigin(entry, Optional.empty(), /* ruledOut= */ false, Optional.empty());
    }

    /** Returns the PLURAL.GROUP that is being reconciled, or empty if the exchange is not known to be a reconcile's. */
    Optional<String> reconciledType() {
        // The type of a core kind ends with a dot here, but nowhere else.
        return entry.filter(from -> from.scheme().equals("reconcile"))
                .map(from -> from.path().replaceFirst("\\.$", ""));
    }

    /** Returns the type of the resource that is being reconciled. */
    InferredType resource() {
        return InferredType.of(ResourceField.objectOf(reconciledType().orElse("")));
    }

    ExchangeOrigin detached(String step, SourceLocation location) {
        return new ExchangeOrigin(
                entry, detachedBy.or(() -> Optional.of(new Detachment(step, location))), ruledOut, lastCheckedCall);
    }

    ExchangeOrigin asRuledOut() {
        return new ExchangeOrigin(entry, detachedBy, /* ruledOut= */ true, lastCheckedCall);
    }

    ExchangeOrigin through(EndpointUri call) {
        return new ExchangeOrigin(entry, detachedBy, ruledOut, Optional.of(call));
    }
}
