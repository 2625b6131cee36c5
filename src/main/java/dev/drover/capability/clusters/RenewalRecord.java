package dev.drover.capability.clusters;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * This record is the part of {@link ClusterMemory} that describes the last attempt to renew the certificates. A failed
 * renewal is kept here and not among the cluster's failures, because it must not keep any other operation from running.
 *
 * @param request the last value of the annotation {@link #ANNOTATION} that Drover has acted on
 * @param failure why the attempt failed; "" if it succeeded
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record RenewalRecord(String request, @Nullable Instant endedAt, String failure) {

    static final String ANNOTATION = "drover.dev/renew-certificates";
    static final RenewalRecord NONE = new RenewalRecord("", null, "");
}
